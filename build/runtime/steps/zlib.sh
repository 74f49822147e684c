cd zlib-*
static_library z -Os -DHAVE_UNISTD_H \
  {adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
cp zlib.h zconf.h "$OUT/include"
cp LICENSE "$OUT/licences/zlib.txt"
