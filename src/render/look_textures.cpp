#include "look_textures.hpp"

#include "tilescape/look/colour.hpp"
#include "tilescape/look/tables.hpp"

namespace tilescape::drawing {

void LookTextures::set(const Look& look) {
  GLint most_side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most_side);
  const LookTables tables = make_tables(look, most_side);
  textured_ = tables.textured;
  outline_ = look.outline;
  water_ = look.water;

  glBindTexture(GL_TEXTURE_2D, table_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, LookTables::table_width, tables.table_height(), 0,
               GL_RGBA, GL_FLOAT, tables.table.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

  layers_ = gl::Object(gl::Kind::texture);
  glBindTexture(GL_TEXTURE_2D_ARRAY, layers_);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (int level = 0; tables.side >> level > 0; ++level) {
    const int side = tables.side >> level;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, side, side, tables.layers, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, tables.levels[level].data());
  }
}

void LookTextures::apply(const gl::Program& program) const {
  program.set_texture("ts_look_table", 0, table_);
  program.set_texture("ts_look_layers", 1, layers_, GL_TEXTURE_2D_ARRAY);
  program.set("ts_outline", outline_ ? 1 : 0);
}

void LookTextures::apply_water(const gl::Program& program, double voxel) const {
  program.set("shallow_water", to_linear(water_.shallow));
  program.set("deep_water", to_linear(water_.deep));
  program.set("water_clarity", water_.clarity / voxel);
}

}  // namespace tilescape::drawing
