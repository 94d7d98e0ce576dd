#include <spindrift/scene.h>

#include <cstdio>

int main() {
  auto scene = spindrift::Scene::parse(R"({"spindrift": 1, "nodes": {
      "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 12}}}})");
  for (int frame = 1; frame <= 24; ++frame)
    std::printf("%d %.6f\n", frame, scene.sample("sea", frame, 5.0, -3.0).height);
}
