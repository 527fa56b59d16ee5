#!/bin/sh
# shellcheck disable=SC2086  # $alpha and $grey are lists of arguments.
# Writes the samples with ImageMagick. Each is 24 x 16: red is 10 x, green 15 y and blue 200, grey
# is the red, and alpha is 5 (x + y).
set -e
paint() {
  convert -size 24x16 'xc:rgb(0,0,200)' -channel R -fx '10*i/255' -channel G -fx '15*j/255' \
    +channel -strip "$@"
}
grey='-channel RGB -fx r +channel'
alpha='-alpha set -channel A -fx 5*(i+j)/255 +channel'
set -f
paint PNG24:colour.png
paint -interlace PNG PNG48:interlaced16.png
paint $alpha PNG32:alpha.png
paint $alpha PNG64:alpha16.png
paint $grey -define png:color-type=0 -define png:bit-depth=8 grey.png
paint $grey -define png:color-type=0 -define png:bit-depth=16 grey16.png
paint $grey $alpha -define png:color-type=4 -define png:bit-depth=8 grey_alpha.png
paint $grey PNG8:palette.png
paint -set gamma 1 -define png:include-chunk=gAMA PNG24:linear.png
paint -quality 95 -sampling-factor 2x2 baseline.jpg
paint -quality 95 -interlace JPEG progressive.jpg
paint -quality 95 -colorspace CMYK cmyk.jpg
paint $grey -quality 95 -type Grayscale grey.jpg
convert -size 2x1 xc:none -fill '#802020' -draw 'point 0,0' -strip PNG32:decal.png
