// What the examples need of SDL2 besides its own calls.

#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

template <class T> using Sdl = std::unique_ptr<T, void (*)(T *)>;

template <class T> Sdl<T> own(T *made, void (*destroy)(T *)) {
    if (!made) throw std::runtime_error(SDL_GetError());
    return Sdl<T>(made, destroy);
}

inline void start_sdl() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    std::atexit(SDL_Quit);
}

inline void save_picture(SDL_Renderer *screen, const std::string &path) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(screen, &width, &height);
    const auto picture =
        own(SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24), SDL_FreeSurface);
    SDL_RenderReadPixels(screen, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch);
    if (SDL_SaveBMP(picture.get(), path.c_str()) != 0) throw std::runtime_error(SDL_GetError());
}

// Calls `frame` with the seconds since the last, about 60 times a second, until it gives false.
template <class Frame> void run_frames(SDL_Renderer *screen, Frame frame) {
    for (Uint32 last = SDL_GetTicks(), now = last; frame((now - last) / 1000.0);) {
        SDL_RenderPresent(screen);
        SDL_Delay(16 - std::min(SDL_GetTicks() - now, 16u));
        last = std::exchange(now, SDL_GetTicks());
    }
}

// These send the events that a person's mouse and keys would.

inline void push_mouse(Uint32 type, SDL_Point at, Uint8 button = SDL_BUTTON_LEFT) {
    SDL_Event event{};
    event.type = type;
    if (type == SDL_MOUSEMOTION) event.motion.x = at.x, event.motion.y = at.y;
    else event.button.button = button, event.button.x = at.x, event.button.y = at.y;
    SDL_PushEvent(&event);
}

inline void push_key(Uint32 type, const std::string &name) {
    SDL_Event event{};
    event.type = type, event.key.keysym.sym = SDL_GetKeyFromName(name.c_str());
    SDL_PushEvent(&event);
}
