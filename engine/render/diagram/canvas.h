// Draws panels and words on a picture, with no window and no OpenGL.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/render/picture.h"

namespace spindrift {

struct Tint {
  Vec3d srgb;  ///< 0 to 255
  double opacity = 1;

  static Tint of(const Vec3f& linear);
};

/// Lengths are in units of `zoom` pixels, from the top left. Text is UTF-8, and is drawn as it is.
/// Whatever measures or draws it throws an Error if neither Inter nor DejaVu Sans is installed.
class Canvas {
 public:
  Canvas(Picture picture, double zoom) : picture_(std::move(picture)), zoom_(zoom) {}

  Picture take() { return std::move(picture_); }

  /// A box with round corners. `tintAt` takes 0 at its left and 1 at its right.
  void fill(const Box2d& box, double radius, const std::function<Tint(double)>& tintAt);
  void fill(const Box2d& box, double radius, const Tint& tint) {
    fill(box, radius, [&](double) { return tint; });
  }

  /// `pen` is the left end of the baseline, and `size` is an em.
  void write(std::string_view text, const Vec2d& pen, double size, const Tint& tint);
  double widthOf(std::string_view text, double size) const;

  /// The text, with an ellipsis for as much of its middle as must go.
  std::string fitted(std::string_view text, double size, double width) const;

  /// Pixel for pixel.
  void paste(const Picture& other, const Vec2i& corner);

 private:
  void blend(const Vec2i& pixel, const Tint& tint, double cover);

  Picture picture_;
  double zoom_;
};

}  // namespace spindrift
