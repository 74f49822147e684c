// SDL's window surface. Unlike SDL's own, it copies only the changed rectangles to the canvas,
// and it has the desktop's channel order, which pygame's SIMD blitters need.
#include "SDL_emscriptenvideo.h"
#include "SDL_emscriptenframebuffer.h"

#include <wasm_simd128.h>

// A rectangle goes out in bands, so that no second copy of a whole frame is ever held.
#define BAND_PIXELS (256 * 1024)
static Uint32 band[BAND_PIXELS];

EM_JS(void, put_pixels, (const Uint32 *pixels, int x, int y, int width, int height), {
    if (!Module.context) Module.context = Module.canvas.getContext("2d", {alpha: false});
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, width * height * 4);
    Module.context.putImageData(new ImageData(bytes, width, height), x, y);
});

// From SDL's bytes (blue, green, red, unused) to the canvas's (red, green, blue, opaque).
static void convert_row(const Uint32 *from, Uint32 *to, int width) {
    const v128_t opaque = wasm_i32x4_splat(0xFF000000);
    int x = 0;
    for (; x + 4 <= width; x += 4) {
        v128_t four = wasm_v128_load(from + x);
        four = wasm_i8x16_shuffle(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
        wasm_v128_store(to + x, wasm_v128_or(four, opaque));
    }
    for (; x < width; x++) to[x] = 0xFF000000 | SDL_Swap32(from[x]) >> 8;
}

int Emscripten_CreateWindowFramebuffer(_THIS, SDL_Window *window, Uint32 *format, void **pixels,
                                       int *pitch) {
    SDL_WindowData *data = window->driverdata;
    int width, height;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    SDL_FreeSurface(data->surface);
    *format = SDL_PIXELFORMAT_XRGB8888;
    data->surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, *format);
    if (!data->surface) return -1;
    *pixels = data->surface->pixels;
    *pitch = data->surface->pitch;
    return 0;
}

int Emscripten_UpdateWindowFramebuffer(_THIS, SDL_Window *window, const SDL_Rect *rects, int count) {
    const SDL_Surface *surface = ((SDL_WindowData *)window->driverdata)->surface;
    if (!surface) return SDL_SetError("The window has no surface");
    const SDL_Rect whole = {0, 0, surface->w, surface->h};
    for (int index = 0; index < count; index++) {
        SDL_Rect rect;
        if (!SDL_IntersectRect(&rects[index], &whole, &rect)) continue;
        const int band_rows = BAND_PIXELS / rect.w, bottom = rect.y + rect.h;
        for (int top = rect.y; top < bottom; top += band_rows) {
            const int rows = SDL_min(band_rows, bottom - top);
            for (int row = 0; row < rows; row++) {
                const Uint8 *line = (Uint8 *)surface->pixels + (top + row) * surface->pitch;
                convert_row((const Uint32 *)line + rect.x, band + row * rect.w, rect.w);
            }
            put_pixels(band, rect.x, top, rect.w, rows);
        }
    }
    return 0;
}

void Emscripten_DestroyWindowFramebuffer(_THIS, SDL_Window *window) {
    SDL_WindowData *data = window->driverdata;
    SDL_FreeSurface(data->surface);
    data->surface = NULL;
}
