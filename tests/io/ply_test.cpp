#include "engine/io/ply.h"

#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "engine/geometry/primitives.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Mesh decorated() {
  Mesh mesh = boxMesh({{0, 0, 0}, {1, 2, 3}});
  mesh.attributes.set(kSource, std::vector<int32_t>(8, -7));
  mesh.attributes.set(kVelocity, std::vector(8, Vec3f(4, 5, 6)));
  mesh.attributes.set(kRestOffset, std::vector(8, Vec2f(0.25, 0.5)));
  mesh.attributes.set(kNormal, std::vector(8, Vec3f(0, 1, 0)));
  return mesh;
}

const char* const kSquare =
    "ply\nformat ascii 1.0\ncomment a square\nelement vertex 4\nproperty float x\n"
    "property float y\nproperty float z\nproperty uchar red\nelement face 1\n"
    "property list uchar int vertex_index\nproperty float quality\nend_header\n"
    "0 0 0 255\n1.5 0 0 0\n1.5 0 -2 0\n0 0 -2e0 9\n4 0 1 2 3 0.5\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

class Ply : public testing::Test {
 protected:
  Mesh read(const std::string& bytes) { return readPly(folder.write("in.ply", bytes)); }
  std::string refusal(const std::string& bytes) {
    return errorOf([&] { read(bytes); });
  }
  std::string written(const Mesh& mesh, const std::vector<std::string>& comments = {}) {
    writePly(folder / "out.ply", mesh, comments);
    return readBytes(folder / "out.ply");
  }

  ScratchFolder folder;
};

TEST_F(Ply, IsWrittenInThePublishedLayout) {
  const std::string header =
      "ply\nformat binary_little_endian 1.0\ncomment two lines\nelement vertex 8\n"
      "property float x\nproperty float y\nproperty float z\n"
      "property float nx\nproperty float ny\nproperty float nz\n"
      "property float vx\nproperty float vy\nproperty float vz\nproperty int source\n"
      "property float rest_offset_x\nproperty float rest_offset_y\n"
      "element face 12\nproperty list uchar int vertex_indices\nend_header\n";
  const std::string file = written(decorated(), {"two\nlines"});
  EXPECT_THAT(file, testing::StartsWith(header));
  EXPECT_EQ(file.size(), header.size() + 8 * 48 + 12 * 13);
  EXPECT_EQ(file.substr(header.size() + 48, 4), "\0\0\x80\x3f"s);  // The second point's x is 1.
}

TEST_F(Ply, KeepsEveryAttribute) {
  const Mesh mesh = read(written(decorated()));
  EXPECT_EQ(mesh.positions, decorated().positions);
  EXPECT_EQ(mesh.triangles, decorated().triangles);
  EXPECT_EQ(mesh.attributes.find<int32_t>(kSource)->back(), -7);
  EXPECT_EQ(mesh.attributes.find<Vec3f>(kVelocity)->back(), Vec3f(4, 5, 6));
  EXPECT_EQ(mesh.attributes.find<Vec2f>(kRestOffset)->back(), Vec2f(0.25, 0.5));
}

TEST_F(Ply, KeepsDoublesWhereFloatsWouldCollapseFaces) {
  const Mesh far = sphereMesh({1e5, 0, 0}, 0.01, 4);
  EXPECT_THAT(written(far), HasSubstr("property double x"));
  EXPECT_EQ(read(written(far)).positions, far.positions);
}

TEST_F(Ply, AnEmptyMeshIsAValidFile) { EXPECT_TRUE(read(written({})).positions.empty()); }

TEST_F(Ply, TextIsReadHoweverItWasSaved) {
  for (const std::string& text :
       {std::string(kSquare), replaced(kSquare, "\n", "\r\n"), replaced(kSquare, "\n", "\r"),
        "\xEF\xBB\xBF"s + kSquare, replaced(kSquare, " ", "\t"), replaced(kSquare, "1.5", "1,5")}) {
    const Mesh mesh = read(text);
    EXPECT_EQ(mesh.bounds(), Box3d({0, 0, -2}, {1.5, 0, 0}));
    EXPECT_THAT(mesh.triangles, testing::ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3}));
    EXPECT_THAT(*mesh.attributes.find<int32_t>("red"), testing::ElementsAre(255, 0, 0, 9));
  }
}

TEST_F(Ply, KnownPropertiesAreReadInAnyCase) {
  const Mesh mesh = read(
      "PLY\nFORMAT ASCII 1.0\nELEMENT VERTEX 1\nPROPERTY FLOAT X\nPROPERTY FLOAT Y\n"
      "PROPERTY FLOAT Z\nPROPERTY FLOAT VX\nPROPERTY FLOAT VY\nPROPERTY\u00a0FLOAT VZ\n"
      "END_HEADER\n0 0 0 1 2 3\n");
  EXPECT_THAT(mesh.attributes.find<Vec3f>(kVelocity),
              testing::Pointee(std::vector{Vec3f(1, 2, 3)}));
}

TEST_F(Ply, BigEndianStripsAndUnknownElementsAreRead) {
  const Mesh mesh = read(
      "ply\nformat binary_big_endian 1.0\nelement camera 1\nproperty uint8 lens\n"
      "element vertex 4\nproperty int16 x\nproperty char y\nproperty char z\n"
      "element tristrips 1\nproperty list uchar char vertex_indices\nend_header\n"
      "\x23"
      "\0\0\0\0"
      "\xff\0\0\0"
      "\0\0\0\x01"
      "\xff\0\0\x01"
      "\x05\0\x01\x02\x03\xff"s);
  EXPECT_EQ(mesh.positions.back(), Vec3d(-256, 0, 1));
  EXPECT_THAT(mesh.triangles, testing::ElementsAre(Triangle{0, 1, 2}, Triangle{2, 1, 3}));
}

TEST_F(Ply, EveryTruncationOfABinaryFileIsRefused) {
  const std::string file = written(decorated());
  for (size_t size = 4; size < file.size(); size += 3) {
    ASSERT_THAT(refusal(file.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

TEST_F(Ply, MalformedFilesAreRefusedWithTheCause) {
  EXPECT_THAT(refusal(""), HasSubstr("in.ply: it is not a PLY file"));
  EXPECT_THAT(refusal(replaced(kSquare, "vertex 4", "vertex 4000000000")), HasSubstr("truncated"));
  EXPECT_THAT(refusal(replaced(kSquare, "vertex 4", "vertex -4")), HasSubstr("not a count"));
  EXPECT_THAT(refusal(replaced(kSquare, "uchar red", "colour red")), HasSubstr("not a PLY type"));
  EXPECT_THAT(refusal(replaced(kSquare, "float z", "float w")), HasSubstr("no property 'z'"));
  EXPECT_THAT(refusal(replaced(kSquare, "2 3 0.5", "2 4 0.5")), HasSubstr("uses vertex 4"));
  EXPECT_THAT(refusal(replaced(kSquare, "4 0 1", "999999999 0 1")), HasSubstr("truncated"));
  EXPECT_THAT(refusal(replaced(kSquare, "-2e0", "nan")), HasSubstr("vertex 4 of 4: its position"));
  EXPECT_THAT(refusal(replaced(kSquare, "-2e0", "two")), HasSubstr("'two' is not a number"));
}

}  // namespace
}  // namespace spindrift::test
