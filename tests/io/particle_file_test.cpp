#include "engine/io/particle_file.h"

#include <gmock/gmock.h>

#include <bit>

#include "engine/core/read_file.h"
#include "engine/geometry/particle_attributes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

template <class... T>
std::string bigEndian(T... values) {
  std::string bytes;
  const auto add = [&](auto value) {
    const auto own = std::bit_cast<std::array<char, sizeof value>>(value);
    bytes.append(own.rbegin(), own.rend());
  };
  (add(values), ...);
  return bytes;
}

std::string bgeo(float firstX = 1) {
  return "BgeoV" + bigEndian(5, 2, 0, 0, 0, 2, 0, 0, 0) + bigEndian(int16_t{1}) + "v" +
         bigEndian(int16_t{3}, 5, 0.F, 0.F, 0.F) + bigEndian(int16_t{6}) + "pscale" +
         bigEndian(int16_t{1}, 0, 0.F) + bigEndian(firstX, 2.F, 3.F, 1.F, 0.F, -1.F, 0.F, 0.5F) +
         bigEndian(4.F, 5.F, 6.F, 1.F, 7.F, 8.F, 9.F, 0.25F) + std::string("\0\xff", 2);
}

const std::string kTextVtk = R"(# vtk DataFile Version 5.1
two particles
ASCII
DATASET POLYDATA
FIELD FieldData 1
TIME 1 1 double
0.5
POINTS 2 float
1 2 3 4 5 6
METADATA
INFORMATION 0

VERTICES 3 2
OFFSETS vtktypeint64
0 1 2
CONNECTIVITY vtktypeint64
0 1
CELL_DATA 2
SCALARS radius float
LOOKUP_TABLE default
9 9
POINT_DATA 2
SCALARS Radius float
LOOKUP_TABLE default
0.5 0.25
VECTORS Velocity double
0 -1 0 7 8 9
)";

std::string binaryVtk() {
  return "# vtk DataFile Version 3.0\n\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 2 double\n" +
         bigEndian(1., 2., 3., 4., 5., 6.) + "\nCELLS 2 4\n" + bigEndian(1, 0, 1, 1) +
         "\nCELL_TYPES 2\n" + bigEndian(1, 1) +
         "\nPOINT_DATA 2\nFIELD FieldData 2\nvel 3 2 float\n" +
         bigEndian(0.F, -1.F, 0.F, 7.F, 8.F, 9.F) + "\nradius 1 2 float\n" + bigEndian(0.5F, 0.25F);
}

class ParticleFile : public testing::Test {
 protected:
  Mesh read(const std::string& name, const std::string& bytes) {
    return readParticles(folder.write(name, bytes));
  }

  std::string refusal(const std::string& name, const std::string& bytes) {
    return errorOf([&] { read(name, bytes); });
  }

  ScratchFolder folder;
};

TEST_F(ParticleFile, EveryFormatAndNamingGivesTheSameParticles) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.bgeo", bgeo()},
      {"a.vtk", kTextVtk},
      {"b.VTK", binaryVtk()},
      {"a.csv", "x,y,z,vx,vy,vz,radius\n1,2,3,0,-1,0,0.5\n4,5,6,7,8,9,0.25\n"},
      {"paraview.csv",
       "\"pscale\",\"Velocity:0\",\"Velocity:1\",\"Velocity:2\",\"Points:0\",\"Points:1\","
       "\"Points:2\"\r\n0.5,0,-1,0,1,2,3\r\n0.25,7,8,9,4,5,6\r\n"},
      {"sheet.csv",
       "Run 4\nName;X (cm);Y;Z;U;V;W;Radius (mm)\nfirst;100;2;3;0;-1;0;500,0\n\n"
       "second;400;5;6;7;8;9;250,0\n"},
      {"a.ply",
       "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
       "property float z\nproperty float v_x\nproperty float v_y\nproperty float v_z\n"
       "property float pscale\nend_header\n1 2 3 0 -1 0 0.5\n4 5 6 7 8 9 0.25\n"}};
  for (const auto& [name, bytes] : files) {
    SCOPED_TRACE(name);
    const Mesh points = read(name, bytes);
    EXPECT_THAT(points.positions, ElementsAre(Vec3d(1, 2, 3), Vec3d(4, 5, 6)));
    EXPECT_THAT(points.attributes.find<Vec3f>(kVelocity),
                testing::Pointee(ElementsAre(Vec3f(0, -1, 0), Vec3f(7, 8, 9))));
    EXPECT_THAT(points.attributes.find<float>(kParticleRadius),
                testing::Pointee(ElementsAre(0.5, 0.25)));
  }
  const Mesh sparse = read("sparse.csv", "ID,x,y,z,radius,note\n7,1,2,3,,\n8,1,2,3,,odd\n");
  EXPECT_THAT(sparse.attributes.find<int32_t>("id"), testing::Pointee(ElementsAre(7, 8)));
  EXPECT_EQ(sparse.attributes.find<float>(kParticleRadius), nullptr);
  EXPECT_THAT(refusal("word.csv", "id,x,y,z\n1,1,2,3\nseven,1,2,3\n"),
              HasSubstr("word.csv:3: 'seven'"));
  EXPECT_TRUE(read("empty.csv", "x,y,z\n").positions.empty());
}

TEST_F(ParticleFile, AHeadingsUnitCountsOnce) {
  const auto speedIn = [&](const std::string& unit, const Progress& progress = {}) {
    const std::string text = "x,y,z,vx (" + unit + "),vy,vz\n0,0,0,36,0,0\n";
    return readParticles(folder.write("a.csv", text), progress)
        .attributes.find<Vec3f>(kVelocity)
        ->at(0)
        .x;
  };
  for (const auto& [unit, speed] : {std::pair("km/h", 10.F),
                                    {"cm/min", 0.006F},
                                    {"mm/ms", 36.F},
                                    {"Knots", 18.52F},
                                    {"ft s-1", 10.9728F}}) {
    EXPECT_FLOAT_EQ(speedIn(unit), speed) << unit;
  }
  std::string warning;
  EXPECT_FLOAT_EQ(
      speedIn("cm/frame",
              Progress({.onWarning = [&](const std::string& text) { warning = text; }})),
      0.36F);
  EXPECT_THAT(warning, HasSubstr("'vx' is in 'cm/frame'"));

  const auto radiusOf = [](const Mesh& points) {
    return points.attributes.find<float>(kParticleRadius)->at(0);
  };
  EXPECT_FLOAT_EQ(radiusOf(read("a.csv", "x (cm),y (cm),z (cm),radius\n100,0,0,5\n")), 0.05F);
  EXPECT_FLOAT_EQ(radiusOf(read("a.csv", "x,y,z,radius\nm,m,m,\u00b5m\n1,0,0,50\n")), 5e-5F);
  const Mesh told =
      readParticleTable(folder.write("a.csv", "x (cm),y,z,radius (mm)\n100,0,0,50\n"), 0.01);
  EXPECT_EQ(told.positions[0].x, 100);
  EXPECT_FLOAT_EQ(radiusOf(told), 5);
}

TEST_F(ParticleFile, ANaNIsReportedWithTheFileAndThePlace) {
  EXPECT_THAT(refusal("a.bgeo", bgeo(NAN)),
              AllOf(HasSubstr("a.bgeo"), HasSubstr("particle 1 of 2 is NaN")));
  EXPECT_THAT(refusal("a.csv", "x,y,z\n1,2,3\n1,nan,3\n"),
              AllOf(HasSubstr("a.csv:3"), HasSubstr("'nan'")));
  EXPECT_THAT(refusal("a.csv", "x,y,z,vx,vy,vz\n1,2,3,0,inf,0\n"),
              HasSubstr("velocity of particle 1"));
  std::string warning;
  const Mesh points =
      readParticles(folder.write("b.csv", "x,y,z,age\n1,2,3,NaN\n"),
                    Progress({.onWarning = [&](const std::string& text) { warning = text; }}));
  EXPECT_THAT(warning, AllOf(HasSubstr("b.csv"), HasSubstr("age")));
  EXPECT_THAT(*points.attributes.find<float>("age"), ElementsAre(0));
}

TEST_F(ParticleFile, ACutFileIsReportedByName) {
  const std::string whole = bgeo();
  for (size_t size = 0; size + 2 < whole.size(); ++size) {
    EXPECT_THAT(refusal("cut.bgeo", whole.substr(0, size)), HasSubstr("cut.bgeo")) << size;
  }
  // Cut between two sections, it is a whole file of fewer.
  const std::string vtk = binaryVtk();
  size_t accepted = 0;
  for (size_t size = 0; size < vtk.size(); ++size) {
    const std::string said = refusal("cut.vtk", vtk.substr(0, size));
    accepted += said == "no error" ? 1 : 0;
    EXPECT_THAT(said, testing::AnyOf("no error", HasSubstr("cut.vtk")));
  }
  EXPECT_LE(accepted, 8);
  EXPECT_THAT(refusal("new.bgeo", "\x7fNSJb"), HasSubstr("bhclassic"));
  EXPECT_THAT(refusal("a.abc", "x"), HasSubstr(".bgeo"));
}

TEST_F(ParticleFile, ReadsOtherProgramsFiles) {
  SKIP_WITHOUT_SAMPLES();
  EXPECT_EQ(readParticles(samplePath("particles/dam_break_24389.bgeo")).positions.size(), 24389);
  const Mesh vtk = readParticles(samplePath("particles/double_dam_break_f26_4732.vtk"));
  EXPECT_THAT(vtk.attributes.find<Vec3f>(kVelocity), testing::Pointee(testing::SizeIs(4732)));
  const Mesh partio = readParticles(samplePath("particles/partio_scatter.bgeo"));
  EXPECT_EQ(partio.attributes.find<int32_t>("id")->back(), 24);
  EXPECT_EQ(readParticles(samplePath("volumes/points.vdb")).positions.size(), 8);
  EXPECT_THAT(errorOf([] { readParticles(samplePath("volumes/sphere.vdb")); }),
              HasSubstr("no grid of points"));
  const std::string bytes = readBytes(samplePath("volumes/points.vdb"));
  EXPECT_THAT(refusal("cut.vdb", bytes.substr(0, bytes.size() - 9)), HasSubstr("cut.vdb"));
}

}  // namespace
}  // namespace spindrift::test
