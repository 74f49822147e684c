# SDL_ttf, on a FreeType that reads TrueType and OpenType outlines and nothing else.
cd freetype-*
config=include/freetype/config
edit '/FT_USE_MODULE/{/tt_driver|cff|psaux|psnames|pshinter|sfnt_module|smooth|raster1/!d}' $config/ftmodule.h
edit '/^#define (FT|TT)_CONFIG_OPTION_(USE_|ADOBE|MAC|INCREMENTAL|SVG|EMBEDDED|COLOR|GX|BDF)/d' \
  $config/ftoption.h
static_library font -Os -DFT2_BUILD_LIBRARY -Iinclude \
  src/base/ft{base,bbox,bitmap,debug,glyph,init,stroke,system}.c \
  src/{cff/cff,psaux/psaux,pshinter/pshinter,psnames/psnames}.c \
  src/{raster/raster,sfnt/sfnt,smooth/smooth,truetype/truetype}.c
cp docs/FTL.TXT "$OUT/licences/FreeType.txt"
freetype=$PWD

cd ../SDL2_ttf-*
edit 's/define TTF_USE_SDF 1/define TTF_USE_SDF 0/' SDL_ttf.c
static_library font -Os -I"$freetype/include" -I"$SDL_DIR/include" SDL_ttf.c
cp SDL_ttf.h "$OUT/include"
cp LICENSE.txt "$OUT/licences/SDL_ttf.txt"
