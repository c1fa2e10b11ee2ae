// The coefficients of the exact step of a damped oscillator, x'' + 2 z w x' + w^2 x = push, where w
// is 2 pi times the frequency and z is the damping ratio.
#include "jiggle/jiggle.h"

// A series over a short part of the step, which is then doubled up: scaling and squaring (Moler and
// Van Loan 2003). Unlike the closed forms, that holds at critical damping and at a frequency of 0.
static sup_oscillator oscillator_of(double frequency, double ratio, double step) {
    double rate = 2 * SUP_PI * frequency, stiffness = rate * rate, damping = 2 * ratio * rate;
    double whole = step;
    int halvings = 0;
    for (; (rate + damping) * step > 0.25; halvings++)
        step /= 2;
    // The response to a unit velocity is `reach`, and its integral is `fall`.
    double reach = 0, fall = 0, before = 0, term = step;
    for (int n = 1; n <= 10; n++) {
        reach += term;
        fall += term * step / (n + 1);
        double next = -step * (damping * term + stiffness * step * before / n) / (n + 1);
        before = term;
        term = next;
    }
    while (halvings-- > 0) {
        double held = 1 - stiffness * fall;
        fall += fall * held + reach * reach;
        reach *= 2 * held - damping * reach;
    }
    // From the steady state of this step followed by a push on the offset and its rate.
    double lost = stiffness * fall + damping * reach;
    double firmness =
        stiffness * whole * (reach * reach + fall * lost) / (whole * lost + fabs(reach));
    return (sup_oscillator){(float)stiffness, (float)damping, (float)reach, (float)fall,
                            firmness > 1e-20 ? (float)firmness : 1e-20F};
}

void sup_jiggle_tune(sup_live_jiggle *jiggle, float step) {
    bool changed =
        sup_driven_changed(&jiggle->params, offsetof(sup_jiggle_def, frequency), 2 * sizeof(float));
    if (jiggle->params.changed)
        *jiggle->sleep = (sup_jiggle_sleep){0};
    jiggle->params.changed = 0;
    if (!changed)
        return;
    sup_curve frequency = JIGGLE_CURVE(jiggle, frequency),
              ratio = JIGGLE_CURVE(jiggle, damping_ratio);
    sup_oscillator each = jiggle->oscillator = oscillator_of(frequency.to, ratio.to, step);
    float last[2] = {frequency.to, ratio.to};
    for (uint32_t v = 0;
         (frequency.weights || ratio.weights) && v < jiggle_rows(jiggle) * SUP_LANES; v++) {
        float own[2] = {curve_value(&frequency, v), curve_value(&ratio, v)};
        if (own[0] != last[0] || own[1] != last[1])
            each = oscillator_of(last[0] = own[0], last[1] = own[1], step);
        SUP_CELL(jiggle->oscillators, stiffness, v) = each.stiffness;
        SUP_CELL(jiggle->oscillators, damping, v) = each.damping;
        SUP_CELL(jiggle->oscillators, reach, v) = each.reach;
        SUP_CELL(jiggle->oscillators, fall, v) = each.fall;
        SUP_CELL(jiggle->oscillators, firmness, v) = each.firmness;
    }
}
