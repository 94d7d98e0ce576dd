// Meshes and particles. Of the formats that libraries read, these reach only the parts that are
// ours.
#include <sstream>

#include "engine/core/archive.h"
#include "engine/core/read_file.h"
#include "engine/io/fbx_details.h"
#include "engine/io/model_file.h"
#include "engine/io/obj.h"
#include "engine/io/particle_file.h"
#include "engine/io/ply.h"
#include "engine/io/vdb.h"
#include "engine/io/vdb_outline.h"
#include "tests/fuzz/targets.h"

namespace spindrift::test {
namespace {

using namespace std::string_literals;

template <class T>
std::string bigEndian(std::initializer_list<T> numbers) {
  std::string bytes;
  for (const T number : numbers) {
    const std::string own = toBytes(number);
    bytes.append(own.rbegin(), own.rend());
  }
  return bytes;
}

std::string bgeoSeed() {
  const auto declared = [](const std::string& name, uint16_t width, uint16_t storage) {
    return bigEndian({static_cast<uint16_t>(name.size())}) + name +
           bigEndian<uint16_t>({width, 0, storage});
  };
  const std::string record = bigEndian<float>({1, 2, 3, 1, 0.5, 0, -1, 0.1F}) + bigEndian({0});
  return "BgeoV" + bigEndian({5, 2, 0, 0, 0, 3, 0, 0, 0}) + declared("v", 3, 5) +
         bigEndian({0, 0, 0}) + declared("pscale", 1, 0) + bigEndian({0}) + declared("name", 1, 4) +
         bigEndian({1}) + bigEndian<uint16_t>({4}) + "drop" + record + record + "\0\xff"s;
}

std::vector<std::string> vtkSeeds() {
  const std::string head = "# vtk DataFile Version 5.1\ndrops\n";
  return {head +
              "ASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 2 float\n0 0 0 1 2 3\nMETADATA\n"
              "INFORMATION 0\n\nCELLS 2 4\n1 0 1 1\nCELL_TYPES 2\n1 1\nPOINT_DATA 2\n"
              "SCALARS radius double 1\nLOOKUP_TABLE default\n0.1 0.2\nVECTORS vel float\n"
              "0 1 0 0 2 0\nTEXTURE_COORDINATES uv 2 float\n0 0 1 1\nCOLOR_SCALARS Cd 3\n"
              "1 0 0 0 1 0\nFIELD FieldData 2\nmy%20id 1 2 int\n7 8\nname 1 2 string\na\nb\n"
              "CELL_DATA 1\nTENSORS6 t float\n1 2 3 4 5 6\nLOOKUP_TABLE mine 1\n0 0 0 1\n",
          head + "BINARY\nDATASET POLYDATA\nPOINTS 1 double\n" + bigEndian<double>({1, 2, 3}) +
              "\nVERTICES 2 1\nOFFSETS vtktypeint64\n" + bigEndian<int64_t>({0, 1}) +
              "\nCONNECTIVITY vtktypeint64\n" + bigEndian<int64_t>({0}) +
              "\nPOINT_DATA 1\nGLOBAL_IDS id int\n" + bigEndian({9}) +
              "\nFIELD FieldData 1\nname 1 1 string\n\xc1z\n"};
}

std::vector<std::string> plySeeds() {
  const std::filesystem::path written = scratchFile("seed.ply", "");
  writePly(written, seedMesh());
  return {readBytes(written),
          "ply\nformat ascii 1.0\ncomment a square\nelement vertex 4\nproperty float x\n"
          "property float y\nproperty float z\nproperty uchar red\nproperty uchar green\n"
          "property uchar blue\nproperty float radius\nproperty int curve\nelement face 1\n"
          "property list uchar int vertex_indices\nelement tristrips 1\n"
          "property list int int vertex_index\nend_header\n0 0 0 255 0 0 1 0\n1 0 0 0 9 0 1 0\n"
          "1 1 0 0 0 9 1 1\n0 1 0 9 9 9 1 1\n4 0 1 2 3\n5 0 1 2 3 -1\n",
          "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty short x\n"
          "property short y\nproperty short z\nend_header\n" +
              bigEndian<int16_t>({1, -2, 3})};
}

std::vector<std::string> stlSeeds() {
  return {
      "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
      "endloop\nendfacet\nendsolid a\n",
      std::string(80, ' ') + toBytes(uint32_t{1}) +
          toBytes(std::array<float, 12>{0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + "\0\0"s};
}

std::string vdbSeed() {
  const std::filesystem::path written = scratchFile("seed.vdb", "");
  writeVdb(written, Volume());
  return readBytes(written);
}

constexpr std::string_view kObj =
    "mtllib a.mtl\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 \\\n1 0\nv 0.5 0.2 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\n"
    "usemtl red\nf 1/1/1 2/1/1 3//1 4 -1 # concave\nl 1 2 3\n";
constexpr std::string_view kMtl = "newmtl red\nKd 0.8 0.1 0.1\n";

void readObjWith(std::string_view obj, std::string_view mtl) {
  scratchFile("a.mtl", mtl);
  ensureSound(readModel(scratchFile("a.obj", obj)).rest);
}

void readBothWays(std::string_view bytes) {
  const std::filesystem::path path = scratchFile("a.ply", bytes);
  ensureSound(readModel(path).rest);
  ensureSound(readParticles(path));
}

void readFbxDetails(std::string_view bytes) {
  checkFbxVersion(bytes);
  ensure(std::isfinite(fbxClipStart(bytes, "Take")), "a clip starts at a finite time");
}

void readVdbOutline(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  checkVdbOutline(stream, std::ssize(bytes));
}

auto particles(const char* name) {
  return [name](std::string_view bytes) { ensureSound(readParticles(scratchFile(name, bytes))); };
}

}  // namespace

std::vector<FuzzTarget> meshTargets() {
  return {
      {"bgeo", particles("a.bgeo"), {bgeoSeed()}},
      {"vtk", particles("a.vtk"), vtkSeeds()},
      {"particle-table",
       particles("a.csv"),
       {"P.x,P.y,P.z,v[0],v[1],v[2],radius (cm),id,note\n0,1,2,0,-1,0,5,1,a\n3,4,5,1,2,0,5,,b\n",
        "x;y;z;red;green;blue\n1,5;2;3;255;0;9\n", "1 2 3\n4 5 6\n"}},
      {"ply", readBothWays, plySeeds()},
      {"obj", [](std::string_view bytes) { readObjWith(bytes, kMtl); }, {std::string(kObj)}},
      {"mtl", [](std::string_view bytes) { readObjWith(kObj, bytes); }, {std::string(kMtl)}},
      {"stl",
       [](std::string_view bytes) { ensureSound(readModel(scratchFile("a.stl", bytes)).rest); },
       stlSeeds()},
      {"gltf-buffers",
       [](std::string_view bytes) { modelCompanions(scratchFile("a.gltf", bytes)); },
       {R"({"buffers": [{"uri": "my%20boat.bin", "byteLength": 4}, {"byteLength": 8}]})"}},
      {"fbx-details",
       readFbxDetails,
       {"FBXVersion: 7400\n\"AnimStack::Take\" P: \"LocalStart\", 46186158000 \"LocalStop\"",
        "Kaydara FBX Binary  \0\x1a\0"s + toBytes(7400) + "Take\0\1AnimStack LocalStart\0L"s +
            toBytes(int64_t{1})}},
      {"vdb-outline", readVdbOutline, {vdbSeed()}}};
}

}  // namespace spindrift::test
