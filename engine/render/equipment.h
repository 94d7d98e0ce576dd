// What a renderer keeps on the card, for both pictures and diagrams.
#pragma once

#include "engine/gpu/headless_context.h"
#include "engine/render/diagram/coat_store.h"
#include "engine/render/draw_options.h"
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
inline const Program& meshRecorder(Programs& programs, View view, std::string_view features) {
  return view == View::Wireframe
             ? programs.get({"surface/mesh.vert", "surface/wired.geom", "surface/wired.frag"},
                            features)
             : programs.get({"surface/mesh.vert", "surface/mesh.frag"}, features);
}

}  // namespace spindrift
