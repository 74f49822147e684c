// pygame's alpha blit, four pixels at a time and with the desktop's results. Its own SSE2 version
// is built on shuffles that browsers run slowly; this one needs none.
#include <wasm_simd128.h>

// Exact for the product of two bytes, in each 16-bit lane.
static inline v128_t divide_by_255(v128_t value) {
    value = wasm_i16x8_add(value, wasm_i16x8_add(wasm_u16x8_shr(value, 8), wasm_i16x8_splat(1)));
    return wasm_u16x8_shr(value, 8);
}

// Takes a channel in the low byte of each 16-bit lane, and returns the mix in the high byte.
static inline v128_t mix(v128_t over, v128_t under, v128_t alpha) {
    v128_t step = wasm_i16x8_mul(wasm_i16x8_sub(over, under), alpha);
    return wasm_i16x8_add(wasm_i16x8_add(wasm_i16x8_shl(under, 8), over), step);
}

static inline __attribute__((always_inline)) v128_t
blend_four(v128_t over, v128_t under, int opacity, int onto_opaque) {
    const v128_t low_bytes = wasm_i16x8_splat(0xFF), colour_bytes = wasm_i32x4_splat(0xFFFFFF);
    v128_t alpha = wasm_u32x4_shr(over, 24);
    if (opacity != 255) alpha = divide_by_255(wasm_i16x8_mul(alpha, wasm_i16x8_splat(opacity)));
    const v128_t twice = wasm_v128_or(alpha, wasm_i32x4_shl(alpha, 16));
    v128_t blue_red = mix(wasm_v128_and(over, low_bytes), wasm_v128_and(under, low_bytes), twice);
    v128_t green = mix(wasm_u16x8_shr(over, 8), wasm_u16x8_shr(under, 8), twice);
    v128_t colour = wasm_v128_or(wasm_u16x8_shr(blue_red, 8), wasm_v128_andnot(green, low_bytes));
    if (onto_opaque) return wasm_v128_and(colour, colour_bytes);

    const v128_t below = wasm_u32x4_shr(under, 24);
    colour = wasm_v128_bitselect(over, colour, wasm_i32x4_eq(below, wasm_i32x4_splat(0)));
    alpha = wasm_i16x8_sub(wasm_i16x8_add(alpha, below), divide_by_255(wasm_i16x8_mul(alpha, below)));
    return wasm_v128_bitselect(colour, wasm_i32x4_shl(alpha, 24), colour_bytes);
}

static inline __attribute__((always_inline)) void
blend_rows(const SDL_BlitInfo *info, int opacity, int onto_opaque) {
    const Uint8 *from = info->s_pixels;
    Uint8 *to = info->d_pixels;
    for (int rows = info->height; rows--; from += info->s_skip, to += info->d_skip) {
        int left = info->width;
        for (; left >= 4; left -= 4, from += 16, to += 16) {
            v128_t over = wasm_v128_load(from), under = wasm_v128_load(to);
            wasm_v128_store(to, blend_four(over, under, opacity, onto_opaque));
        }
        for (; left; left--, from += 4, to += 4) {
            v128_t over = wasm_v128_load32_zero(from), under = wasm_v128_load32_zero(to);
            wasm_v128_store32_lane(to, blend_four(over, under, opacity, onto_opaque), 0);
        }
    }
}

static __attribute__((noinline)) void blend_alpha(const SDL_BlitInfo *info) {
    const int opacity = info->src_blanket_alpha;
    const int onto_opaque =
        !info->dst->Amask || (opacity == 255 && info->dst_blend == SDL_BLENDMODE_NONE);
    if (!onto_opaque) blend_rows(info, opacity, 0);
    else if (opacity != 255) blend_rows(info, opacity, 1);
    else blend_rows(info, 255, 1);
}
