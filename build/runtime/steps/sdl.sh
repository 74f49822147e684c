# SDL's surfaces, events and window. The page does sound and gamepads, so they are left out.
cd SDL2-*

edit '/ICONV|DLOPEN|_AUDIO_DRIVER|_JOYSTICK_|_SENSOR_|_OGL_|_OPENGL_|_POWER_|_FILESYSTEM_/d
      /define SDL_CPUINFO_DISABLED/a\
#define SDL_AUDIO_DISABLED 1\
#define SDL_JOYSTICK_DISABLED 1\
#define SDL_JOYSTICK_DUMMY 1\
#define SDL_SENSOR_DISABLED 1\
#define SDL_LOADSO_DISABLED 1\
#define SDL_RENDER_DISABLED 1' include/SDL_config_emscripten.h
edit 's/SDL_HasSSE\(\)/1/' src/video/SDL_fillrect.c
# The compiler can vectorise a plain loop, but not Duff's device.
edit '/^#define USE_DUFFS_LOOP/d' src/video/SDL_blit.h
# canvas.c takes its place.
rm src/video/emscripten/SDL_emscriptenframebuffer.c

flags=(-Iinclude -Isrc/video/emscripten -DSDL_HAVE_BLIT_{0,N_RGB565,AUTO}=0 -DSDL_HAVE_{YUV,RLE}=0
  -DSDL_VIDEO_RENDER_SW=0)
fast=(src/video/SDL_{blit_A,blit_copy,fillrect}.c)
static_library SDL2 -O2 -msimd128 -msse "${flags[@]}" "${fast[@]}" "$RECIPE/canvas.c"
rm "${fast[@]}"
static_library SDL2 -Os "${flags[@]}" src/*.c \
  src/{atomic,cpuinfo,events,file,joystick,render,stdlib,thread,timer,video}/*.c \
  src/{joystick/dummy,loadso/dummy,thread/generic,timer/unix,video/emscripten}/*.c

cp include/*.h "$OUT/include"
cp LICENSE.txt "$OUT/licences/SDL.txt"
