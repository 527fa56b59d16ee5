#pragma once

#include <span>

#include "tilescape/core/error.hpp"
#include "tilescape/render/image.hpp"
#include "tilescape/render/picture_options.hpp"
#include "tilescape/surface/surface.hpp"

namespace tilescape {

/// Fails, naming the option, if one is out of range. `render` checks this too; call it first to
/// refuse bad options before a long bake.
[[nodiscard]] Result<> validate(const PictureOptions& options);

/// Takes a picture with no display or GPU, in an OpenGL context of its own. With no surfaces, it
/// shows the backdrop alone.
[[nodiscard]] Result<Image> render(std::span<const Surface> surfaces, const Grid& grid,
                                   const Look& look, const PictureOptions& options = {});

}  // namespace tilescape
