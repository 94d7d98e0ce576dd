#include "engine/pipeline/describing/value_facts.h"

#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/strands/trees/skin.h"

namespace spindrift {

void addWaves(Description& facts, const Ocean& ocean) {
  const double tp = peakPeriod(ocean);
  facts.push_back({"hs", "Hs", significantHeight(ocean), "m"});
  facts.push_back({"tp", "Tp", tp, "s"});
  if (tp > 0) facts.push_back({"peak_wavelength", "Wavelength", peakWavelength(ocean), "m"});
}

Description describeMesh(const Mesh& mesh) {
  const std::vector<size_t> curves = curveStarts(mesh);
  const bool loose = mesh.triangles.empty() && !mesh.positions.empty();
  Description facts{kindFact(!curves.empty() ? "curves"
                             : loose         ? "particles"
                                             : "mesh"),
                    countFact("points", "Points", mesh.positions.size()),
                    countFact("faces", "Faces", mesh.triangles.size())};
  if (!curves.empty()) facts.push_back(countFact("curves", "Curves", curves.size() - 1));
  addBounds(facts, mesh.bounds());
  std::vector<std::string> names;
  for (const Attribute& attribute : mesh.attributes) names.push_back(attribute.name);
  facts.push_back({"attributes", "Attributes", names});
  if (const auto volume = volumeIfClosed(mesh))
    facts.push_back({"volume", "Volume", *volume, "m³"});
  return facts;
}

Description describeStrands(const Strands& strands) {
  const size_t plants = strands.rest->plantStarts().size() - 1;
  Description facts = describeMesh(meshOf(strands));
  facts.push_back(countFact("plants", "Plants", plants));
  facts.push_back(countFact("segments", "Segments", strands.rest->size() - plants));
  return facts;
}

Description describeClips(const ClipLibrary& library) {
  return {kindFact("clips"),
          countFact("clips", "Clips", library.clips.size()),
          {"seconds", "Each", library.seconds(), "s"},
          countFact("points", "Points", library.plant.rest->size())};
}

}  // namespace spindrift
