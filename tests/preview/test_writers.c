#include "cli/preview/moments.h"
#include "take.h"
#include <stdlib.h>
#include <webp/decode.h>
#include <webp/mux.h>

static take t;

typedef struct animation {
    uint32_t count;
    int starts[64], shortest, length, loops; // ms
    float lefts[64];                         // of the body, in pixels
} animation;

// A cube that crosses a still camera at `speed` pixels a second, in a picture 32 high.
static void begin_crossing(double fps, double duration, float speed) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 8, (pv_vec){-20, 0, -4});
    take_start(&t, fps, duration);
    take_add_body(&t, node, (pv_vec){speed, 0, 0}, pv_splat(0));
    t.recording.camera = (io_camera){
        true, true, {0, 0, 1600}, {0, 0, 0}, 2 * atanf(0.01F) / PV_DEGREE, .follow = IO_NONE};
}

static animation play(void) {
    written file = take_write(&t, cli_write_webp, (cli_preview_options){.width = 64, .height = 32});
    WebPMux *mux = WebPMuxCreate(&(WebPData){file.data, file.size}, false);
    assert_non_null(mux);
    WebPMuxAnimParams params = {.loop_count = -1};
    WebPMuxGetAnimationParams(mux, &params);
    animation a = {.shortest = INT32_MAX, .loops = params.loop_count};
    for (WebPMuxFrameInfo frame; WebPMuxGetFrame(mux, a.count + 1, &frame) == WEBP_MUX_OK;
         a.count++) {
        assert_true(a.count < COUNT_OF(a.starts));
        int width, height;
        uint8_t *rgba =
            WebPDecodeRGBA(frame.bitstream.bytes, frame.bitstream.size, &width, &height);
        assert_true(rgba && width == 64 && height == 32);
        a.lefts[a.count] = find_colored((io_pixels){64, 32, rgba}).center[0] - 4;
        a.starts[a.count] = a.length;
        a.length += frame.duration;
        a.shortest = frame.duration < a.shortest ? frame.duration : a.shortest;
        WebPFree(rgba);
        WebPDataClear(&frame.bitstream);
    }
    WebPMuxDelete(mux);
    return a;
}

TEST(an_animation_loops_at_true_speed_at_any_frame_rate) {
    const double rates[] = {60, 24, 29.97, 7, 240}, durations[] = {0.5, 0.5, 0.4, 0.45, 0.503};
    const uint32_t counts[] = {15, 12, 12, 4, 17};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        begin_crossing(rates[i], durations[i], 80);
        animation a = play();
        assert_int_equal(a.loops, 0);
        assert_int_equal(a.count, counts[i]);
        assert_int_equal(a.length, lround(1000 * durations[i]));
        assert_above(a.shortest, 11);
        for (uint32_t k = 0; k < a.count; k++)
            assert_near(a.lefts[k], 8 + 80 * a.starts[k] / 1000.0, 1);
        take_free(&t);
    }
}

TEST(where_nothing_moves_there_is_one_picture) {
    for (int duration = 0; duration < 2; duration++) {
        begin_crossing(5, duration, 0);
        animation a = play();
        assert_int_equal(a.count, 1);
        assert_near(a.lefts[0], 8, 1);
        take_free(&t);
    }
}

TEST(a_long_bake_shows_fewer_frames_a_second) {
    take_init(&t);
    take_start(&t, 60, 600);
    cli_moments moments = cli_moments_for_animation(&t.recording, NULL);
    assert_int_equal(moments.count, CLI_MAX_ANIMATION_FRAMES);
    assert_int_equal(moments.frames[moments.count - 1], 36000 - 10);
    free(moments.frames);
    take_free(&t);
}

TEST(a_sheet_crowds_its_frames_where_particles_show) {
    sup_particle spark = {.size = 1, .color = {1, 1, 1, 1}, .velocity = {1, 0, 0}, .life = 1};
    io_particle_frame frames[241] = {0};
    for (int k = 120; k < 150; k++)
        frames[k] = (io_particle_frame){.particles = &spark, .count = 1};
    io_recorded_emitter emitter = {
        .states = &(io_particle_state){0}, .state_count = 1, .frames = frames};
    take_init(&t);
    take_start(&t, 60, 4);
    t.recording.emitters = &emitter;
    t.recording.emitter_count = 1;
    cli_moments moments = cli_moments_for_sheet(&t.recording, 12);
    uint32_t showing = 0;
    for (uint32_t i = 0; i < moments.count; i++)
        showing += frames[moments.frames[i]].count;
    assert_in_range(showing, 7, 10);
    free(moments.frames);
    take_free(&t);
}

static void note_progress(double fraction, void *user) {
    double *latest = user;
    assert_true(fraction > *latest && fraction <= 1);
    *latest = fraction;
}

TEST(any_number_of_threads_writes_the_same_bytes) {
    preview_writer *writers[] = {cli_write_webp, cli_write_contact_sheet};
    begin_crossing(12, 1, 10);
    t.recording.camera = (io_camera){.follow = IO_NONE};
    take_add_collider(&t, IO_NONE, (sup_collider_def){.plane = {{0, 1, 0}, -4}});
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        written alone =
            take_write(&t, writers[i], (cli_preview_options){.width = 48, .threads = 1});
        for (uint32_t threads = 2; threads < 100; threads *= 7) {
            double progress = 0;
            written shared = take_write(
                &t, writers[i], (cli_preview_options){48, 0, threads, note_progress, &progress, 0});
            assert_int_equal(shared.size, alone.size);
            assert_memory_equal(shared.data, alone.data, alone.size);
            assert_true(progress == 1);
        }
    }
    take_free(&t);
}

static io_pixels cut_out(io_pixels image, uint32_t left, uint32_t top, uint32_t width,
                         uint32_t height) {
    io_pixels part = {width, height,
                      io_arena_adopt(&t.stage.arena, io_allocate(width * height, 4))};
    for (size_t y = 0; y < height; y++)
        memcpy(part.rgba + 4 * y * width, image.rgba + 4 * ((top + y) * image.width + left),
               4 * (size_t)width);
    return part;
}

TEST(a_sheet_reads_in_rows_and_each_cell_has_its_own_label) {
    begin_crossing(11, 1, 11);
    t.recording.camera.position = (sup_vec3){-14, 8, 1600};
    t.recording.camera.target = (sup_vec3){-14, 8, 0};
    io_pixels sheet = take_sheet(&t, 4 * 64, 3 * 64), before = {0};
    for (uint32_t i = 0; i < 12; i++) {
        io_pixels cell = cut_out(sheet, i % 4 * 64, i / 4 * 64, 64, 64);
        assert_near(find_colored(cell).center[0], 20 + 2 * i, 0.5);
        io_pixels label = cut_out(cell, 0, 0, 40, 16);
        assert_true(i == 0 || memcmp(label.rgba, before.rgba, 4 * 40 * 16));
        before = label;
    }
    take_free(&t);
}

TEST(a_sheet_dwells_on_the_motion) {
    begin_crossing(60, 4, 10);
    io_recorded_body *body = &t.bodies[0];
    size_t floats = 3 * (size_t)body->mesh->vertex_count;
    for (size_t i = 61 * floats; i < t.recording.frame_count * floats; i++)
        body->positions[i] = body->positions[i - floats];
    cli_moments moments = cli_moments_for_sheet(&t.recording, 12);
    assert_true(moments.count == 12 && moments.frames[0] == 0 && moments.frames[11] == 240);
    for (uint32_t i = 1; i < 12; i++)
        assert_true(moments.frames[i] > moments.frames[i - 1]);
    assert_true(moments.frames[8] == 61 && moments.frames[10] > 120); // it has stopped at 61
    free(moments.frames);
    take_free(&t);
}

TEST(a_sheet_shows_the_turn_of_a_bounce) {
    for (size_t turn = 5; turn < 236; turn += 23) {
        begin_crossing(60, 4, 10);
        io_recorded_body *body = &t.bodies[0];
        size_t floats = 3 * (size_t)body->mesh->vertex_count;
        // It waits for one frame, then goes back at its first speed.
        float step = body->positions[floats] - body->positions[0];
        for (size_t i = turn * floats; i < t.recording.frame_count * floats; i += 3)
            body->positions[i] = body->positions[i - floats] - (i / floats > turn ? step : 0);
        cli_moments moments = cli_moments_for_sheet(&t.recording, 12);
        assert_true(moments.frames[0] == 0 && moments.frames[11] == 240);
        bool is_shown = false;
        for (uint32_t i = 1; i < 12; i++) {
            assert_true(moments.frames[i] > moments.frames[i - 1]);
            is_shown |= moments.frames[i] == turn;
        }
        assert_true(is_shown);
        free(moments.frames);
        take_free(&t);
    }
}

TEST(a_size_is_kept_completed_or_refused) {
    begin_crossing(4, 1, 1);
    const uint32_t sizes[][4] = {
        {16, 16, 16, 16}, {80, 0, 80, 50}, {0, 25, 40, 25}, {301, 17, 301, 17}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        io_pixels sheet = take_sheet(&t, sizes[i][0], sizes[i][1]);
        assert_true(sheet.width == sizes[i][2] && sheet.height == sizes[i][3]);
    }
    sup_error error;
    assert_false(
        cli_write_webp(NULL, &t.recording, &(cli_preview_options){.width = 4097}, NULL, &error));
    assert_contains(error.message, "width must be from 16 to 4096 pixels, not 4097");
    assert_false(cli_write_contact_sheet(NULL, &t.recording, &(cli_preview_options){.height = 15},
                                         NULL, &error));
    assert_contains(error.message, "height must be from 16");
    take_free(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_loops_at_true_speed_at_any_frame_rate),
        cmocka_unit_test(where_nothing_moves_there_is_one_picture),
        cmocka_unit_test(a_long_bake_shows_fewer_frames_a_second),
        cmocka_unit_test(a_sheet_crowds_its_frames_where_particles_show),
        cmocka_unit_test(any_number_of_threads_writes_the_same_bytes),
        cmocka_unit_test(a_sheet_reads_in_rows_and_each_cell_has_its_own_label),
        cmocka_unit_test(a_sheet_dwells_on_the_motion),
        cmocka_unit_test(a_sheet_shows_the_turn_of_a_bounce),
        cmocka_unit_test(a_size_is_kept_completed_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
