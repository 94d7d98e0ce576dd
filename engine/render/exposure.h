// The passes that turn a resident stage into light on the film.
#pragma once

#include "engine/gpu/headless_context.h"
#include "engine/render/diagram/coat_store.h"
#include "engine/render/film.h"
#include "engine/render/lighting.h"
#include "engine/render/plants/canopy.h"
#include "engine/render/resident_stage.h"
#include "engine/render/sea/sea_grid.h"
#include "engine/render/solids/solid_maps.h"

namespace spindrift {

/// What lasts from one picture to the next.
struct Equipment {
  bool software = isSoftwareGl();
  Programs programs;
  Film film;
  Lighting lighting;
  ResidentStage resident;
  SeaGrid grid;
  SolidMaps maps;
  Meadow meadow;
  Grove grove;
  Canopy canopy;
  CoatStore coats, glows;
};

/// The program that records a mesh, as shaders/surface/seen.glsl reads it.
const Program& meshRecorder(Programs& programs, View view, std::string_view features);

/// Draws every sample. The lighting, the resident stage and the film must be ready.
void expose(Equipment& equipment, const Look& look, const Viewpoint& view,
            const DrawOptions& options, const Progress& progress);

}  // namespace spindrift
