// Tables and other text that people write.
#include "engine/core/error.h"
#include "engine/core/frames.h"
#include "engine/io/csv.h"
#include "engine/io/ndbc.h"
#include "engine/io/skeleton_file.h"
#include "engine/nodes/strands/chart.h"
#include "engine/ocean/paint.h"
#include "engine/strands/trees/assembly.h"
#include "engine/vegetation/script.h"
#include "tests/fuzz/targets.h"

namespace spindrift::test {
namespace {

constexpr std::string_view kBuoy =
    "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n"
    "2020 06 08 03 50 0.105 0.1 (0.033) 2.5 (0.100) 999.00 (0.200) 0.2 (0.485)\n"
    "2020 06 08 02 50 9.999 0.0 (0.033) 1.5 (0.100) 0.400 (0.200) MM (0.485)\n";
constexpr std::string_view kDirections =
    "#YY  MM DD hh mm alpha1_1 (freq_1)\n"
    "2020 06 08 03 50 36.0 (0.033) 120.0 (0.100) 999.0 (0.200) 200.0 (0.485)\n";

void readBuoyWith(std::string_view densities, std::string_view directions) {
  scratchFile("a.swdir", directions);
  const std::vector<BuoyRecord> records = readBuoy(scratchFile("a.data_spec", densities));
  const BuoyRecord& first = chooseRecord(records, std::nullopt);
  ensure(first.usable(), "the record that is chosen is usable");
  for (const BuoyBand& band : first.bands) {
    ensure(band.frequency > 0 && band.density >= 0, "a band has a frequency and energy");
  }
  chooseRecord(records, parseBuoyTime(formatBuoyTime(first.time)));
}

void readGauges(std::string_view bytes) {
  for (const auto& row : readCsvLengths(scratchFile("gauges.csv", bytes), {"x", "z"})) {
    ensure(row.size() == 2 && std::isfinite(row[0]) && std::isfinite(row[1]), "a gauge is finite");
  }
}

void assemble(Sticks sticks) {
  const Skeleton skeleton = assembled(std::move(sticks), 0.003);
  for (int32_t i = 0; i < std::ssize(skeleton.parents); ++i) {
    ensure(skeleton.parents[i] < i, "a parent comes before its child");
    ensure(std::isfinite(skeleton.positions[i].length() + skeleton.radii[i]), "limbs are finite");
  }
}

void readChart(std::string_view text) {
  const ShotWeather weather(parseChart("chart.csv", text), "", "");
  ensure(std::isfinite(weather.levelAt(12) + weather.directionAt(12) + weather.travelTo(12)),
         "the weather is finite");
}

void readStrokes(std::string_view text) {
  const bool withHeights = text.ends_with(' ');
  const std::vector<Stroke> strokes = parseStrokes(text, withHeights);
  ensure(parseStrokes(formatStrokes(strokes), withHeights).size() == strokes.size(),
         "strokes are read as they were written");
  // A stroke can take a million samples, so most runs stop short of painting.
  if (withHeights || text.size() % 32 != 0 || text.size() > 100) return;
  for (const float value : paintMask(strokes).values) {
    ensure(value > -0.001F && value < 1.001F, "a mask is from 0 to 1");
  }
}

void readFrames(std::string_view text) {
  expandPath(withFrame(text, -12.5), "shots");
  if (!text.starts_with("sea")) ensure(!parseFrames(text).empty(), "a list has a frame");
}

}  // namespace

std::vector<FuzzTarget> tableTargets() {
  return {
      {"buoy",
       [](std::string_view bytes) { readBuoyWith(bytes, kDirections); },
       {std::string(kBuoy), "YYYY MM DD hh .050 .100 .200\n2000 01 01 00 1.0 2.5 .10\n",
        "YY;MM;DD;hh;mm;0,05;0,1\r\n96;1;1;0;30;1,5;2\r\n"}},
      {"buoy-directions",
       [](std::string_view bytes) { readBuoyWith(kBuoy, bytes); },
       {std::string(kDirections)}},
      {"gauges",
       readGauges,
       {"Gauges\n\nname,X (cm),z [km]\n\"a, \"\"b\"\"\",1.5,\"1,234.5\"\n# none\nc,1e3,-2\n",
        "z;x\n-2;1,5\n0;1 234,25\n",
        std::string("\xff\xfe"
                    "1\0\t\0"
                    "2\0",
                    8)}},
      {"cylinders",
       [](std::string_view bytes) { assemble(readCylinderTable(scratchFile("tree.csv", bytes))); },
       {"id,parent,startX,startY,startZ,endX,endY,endZ,radius (cm)\n1,0,0,0,0,0,0,1,5\n"
        "2,1,0,0,1,0,1,2,3\n3,9,0,0,1,1,0,2,0\n",
        "parent;x0;y0;z0;ax;ay;az;length;diameter\n-1;0;0;0;0;0;1;1,5;0,2\n0;0;0;1,5;1;0;1;1;0,1\n",
        "parent x y z\n-1 0 0 0\n0 0 0 1\n1 0 1 2\n"}},
      {"obj-lines",
       [](std::string_view bytes) { assemble(readObjLines(scratchFile("tree.obj", bytes))); },
       {"v 0 0 0\nv 0 1 0\nv 0 2 0\nv 0 1 0\nv 1 2 0\nvt 0 0 0.1\nl 1/1 2/1 3/1\nl -2 -1\n",
        "v 0 0 0\nv 0 1 0\nv 1 1 0\nl 1 2\nl 2 3\nl 3 1\n"}},
      {"weather-chart",
       readChart,
       {"sequence,shot,frame,level,direction\n10,,,5,0\n10,020,1,gale,NW\n,,48,12,270°\n",
        "Frame;Wind level\n1;2,5\n24;calm\n"}},
      {"strokes",
       readStrokes,
       {"paint 10 0.6 1 0,0 5,2; erase 4 1 0.5 3,3; smooth 8 1 1 2.25,2.5",
        "paint 0.5 1 1 0,0.25,0 1,0.5,2 "}},
      {"plant-script",
       [](std::string_view text) { parseScript(text, "a.glsl"); },
       {"// A reed.\n#pragma kind curve\n#pragma default density 40\n#pragma tube\n"
        "uniform float height = 0.5;  // 0.1 to 2+ m. How tall.\n"
        "uniform vec3 tint = vec3(0.1, 0.4f, 0);\nuniform bool bent = true; /* or not */\n"
        "Point shape(Plant plant, float s) { return Point(vec3(0, s * height, 0), 0.01); }\n"}},
      {"frames", readFrames, {"1-48,1001-1100x2,-8--5,12.5", "sea.####.$F4.${F2}.%04d.ply"}}};
}

}  // namespace spindrift::test
