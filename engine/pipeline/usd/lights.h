// A look's sun and sky in USD, so that a stage can be seen before it is lit.
#pragma once

#include "engine/io/usd/layer.h"
#include "engine/render/look.h"

namespace spindrift {

/// One frame of both, under the root. A look's panorama has its own sun, and is the only light.
void writeLights(const UsdPrim& root, const Look& look);

/// The sky's picture: the look's panorama, or else a plain gradient. It goes in `folder`, to which
/// `way` is the asset path.
void writeSky(const UsdPrim& root, const Look& look, const std::filesystem::path& folder,
              const std::string& way);

}  // namespace spindrift
