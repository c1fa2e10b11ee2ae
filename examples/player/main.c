// Plays a cooked scene in a window. See README.md.
#include "framing.h"
#include "options.h"
#include "renderer.h"
#include <SDL.h>
#include <inttypes.h>

#define LONGEST_FRAME 0.1 // s; a slower machine plays in slow motion
#define LEAST_REWIND 0.4  // s, so that pressing again goes further back
#define LAST_LOOK 1.0     // s past its end, before a scene starts again

typedef struct player {
    SDL_Window *window;
    SDL_GLContext context;
    playback playback;
    stage stage;
    renderer renderer;
    canvas canvas;
    camera camera;
    sup_vec3 followed_from;
    bool is_paused, is_done;
} player;

static void open_window(player *p, const options *o) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail("cannot start SDL", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    p->window = SDL_CreateWindow(
        o->path, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, o->width, o->height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    p->context = p->window ? SDL_GL_CreateContext(p->window) : NULL;
    if (!p->context)
        fail("cannot open a window with OpenGL 3.3", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    gl_load();
}

static void press(player *p, SDL_Keycode key) {
    p->is_done |= key == SDLK_ESCAPE;
    p->is_paused ^= key == SDLK_SPACE;
    if (key == SDLK_LEFT || key == SDLK_r)
        playback_rewind(&p->playback, key == SDLK_r ? 0 : p->playback.now.time - LEAST_REWIND);
}

static void take_events(player *p) {
    camera *c = &p->camera;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        p->is_done |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN)
            press(p, event.key.keysym.sym);
        if (event.type == SDL_MOUSEWHEEL)
            c->distance = SDL_clamp(c->distance * powf(0.9F, (float)event.wheel.y), c->radius / 20,
                                    c->radius * 200);
        if (event.type == SDL_MOUSEMOTION && event.motion.state) {
            c->yaw -= 0.006F * (float)event.motion.xrel;
            c->pitch = SDL_clamp(c->pitch + 0.006F * (float)event.motion.yrel, -1.5F, 1.5F);
        }
    }
}

static void show(player *p) {
    p->camera.travel = sub(framing_followed(&p->playback), p->followed_from);
    stage_read(&p->stage, &p->camera);
    int width, height;
    SDL_GL_GetDrawableSize(p->window, &width, &height);
    canvas_resize(&p->canvas, width, height);
    renderer_draw(&p->renderer, &p->stage.frame, &p->camera, &p->canvas);
    canvas_show(&p->canvas);
}

static void play_in_real_time(player *p) {
    const sup_scene_view *view = p->playback.view;
    for (uint64_t before = SDL_GetPerformanceCounter(); !p->is_done;) {
        take_events(p);
        uint64_t now = SDL_GetPerformanceCounter();
        double seconds = (double)(now - before) / (double)SDL_GetPerformanceFrequency();
        before = now;
        playback_advance(&p->playback, p->is_paused ? 0 : fmin(seconds, LONGEST_FRAME));
        if (!view->loops && p->playback.now.time > view->duration + LAST_LOOK)
            playback_rewind(&p->playback, 0);
        show(p);
        SDL_GL_SwapWindow(p->window);
    }
}

static void play_frames(player *p, const options *o) {
    for (int i = 1; i <= o->frames && !p->is_done; i++) {
        playback_advance(&p->playback, 1 / p->playback.view->fps);
        if (i == o->rewind_at)
            press(p, SDLK_LEFT);
        p->is_done = SDL_QuitRequested();
    }
}

int main(int argc, char **argv) {
    options o = options_read(argc, argv);
    static player p;
    playback_open(&p.playback, o.path);
    open_window(&p, &o);
    stage_open(&p.stage, &p.playback, o.path);
    renderer_open(&p.renderer, p.playback.view, framing_is_dark(&p.playback));
    p.followed_from = framing_followed(&p.playback);
    p.camera = framing_choose(&p.stage);

    if (o.frames < 0)
        play_in_real_time(&p);
    else
        play_frames(&p, &o);
    show(&p);
    if (o.screenshot)
        canvas_save(&p.canvas, o.screenshot);
    if (o.prints_hash)
        printf("%.3f s %016" PRIx64 "\n", p.playback.now.time, p.playback.now.hash);

    stage_close(&p.stage);
    playback_close(&p.playback);
    SDL_GL_DeleteContext(p.context);
    SDL_DestroyWindow(p.window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
