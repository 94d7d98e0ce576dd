// Making plants from scripts, and trying each script as it is added, so that a mistake is found
// by the node that has it. All this runs on the software context; see gpu/software_gl.h.
#pragma once

#include "engine/gpu/software_gl.h"
#include "engine/vegetation/bed.h"

namespace spindrift {

/// The software context, with the programs that have been compiled for it.
struct Nursery {
  Nursery();

  SoftwareGl gl;
  ScriptPrograms& scripts;
  Programs& programs;
};

/// Reads and compiles. Throws an Error with the file and line of each mistake.
Script loadScript(const std::filesystem::path& path, const Progress& progress = {});

/// Plants of the type that `shape` runs. An `element` takes the place of the type's own model.
/// Throws an Error if they would be too many to number, or if the script gives no shape.
Plants sow(Scatter scatter, Pass shape, std::shared_ptr<const Element> element = nullptr);

/// With one more modifier or motion.
Plants withPass(Plants plants, Pass pass);

}  // namespace spindrift
