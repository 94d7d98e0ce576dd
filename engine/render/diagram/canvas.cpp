#include "engine/render/diagram/canvas.h"

#include <stb_truetype.h>

#include <bit>
#include <cstdlib>
#include <filesystem>
#include <list>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

struct Font {
  std::string file;
  stbtt_fontinfo info{};  ///< points into the file
};

std::list<Font> loadFonts() {
  const char* listed = std::getenv("XDG_DATA_DIRS");
  const std::string folders = std::string(listed ? listed : "") + ":/usr/local/share:/usr/share";
  std::list<Font> fonts;
  for (const char* name : {"opentype/inter/Inter-Medium.otf", "truetype/dejavu/DejaVuSans.ttf"}) {
    for (const std::string_view folder : split(folders, ':')) {
      const auto path = std::filesystem::path(folder) / "fonts" / name;
      std::error_code ignored;
      if (folder.empty() || !std::filesystem::is_regular_file(path, ignored)) continue;
      Font& font = fonts.emplace_back(Font{readBytes(path)});
      if (stbtt_InitFont(&font.info, reinterpret_cast<const uint8_t*>(font.file.data()), 0)) break;
      fonts.pop_back();
    }
  }
  if (fonts.empty()) throw Error("a legend needs a font: install fonts-inter or fonts-dejavu-core");
  return fonts;
}

/// A letter, in the first font that has it.
struct Glyph {
  const stbtt_fontinfo* font;
  int index;

  float scaleFor(double size) const {
    return stbtt_ScaleForMappingEmToPixels(font, static_cast<float>(size));
  }

  double advance(double size) const {
    int units = 0;
    stbtt_GetGlyphHMetrics(font, index, &units, nullptr);
    return units * scaleFor(size);
  }
};

bool continuesLetter(char byte) { return (byte & 0xc0) == 0x80; }

std::vector<std::string_view> lettersOf(std::string_view text) {
  std::vector<std::string_view> letters;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    do ++end;
    while (end < text.size() && end < begin + 4 && continuesLetter(text[end]));
    letters.push_back(text.substr(begin, end - begin));
  }
  return letters;
}

Glyph glyphOf(std::string_view letter) {
  static const std::list<Font> fonts = loadFonts();
  const auto first = static_cast<uint8_t>(letter.front());
  int code = first & (0xff >> std::countl_one(first));
  for (const char byte : letter.substr(1)) code = code << 6 | (byte & 0x3f);
  for (const Font& font : fonts) {
    const int index = stbtt_FindGlyphIndex(&font.info, std::max<int>(code, ' '));
    if (index != 0) return {&font.info, index};
  }
  return {&fonts.back().info, 0};  // The box that stands for a missing letter.
}

}  // namespace

Tint Tint::of(const Vec3f& linear) {
  const auto encoded = [](double x) {
    return 255 * (x < 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055);
  };
  return {{encoded(linear.x), encoded(linear.y), encoded(linear.z)}};
}

void Canvas::blend(const Vec2i& pixel, const Tint& tint, double cover) {
  const double over = tint.opacity * cover;
  if (over <= 0 || pixel.x < 0 || pixel.y < 0) return;
  if (pixel.x >= picture_.size.x || pixel.y >= picture_.size.y) return;
  uint8_t* rgba = &picture_.rgba[4 * (static_cast<size_t>(pixel.y) * picture_.size.x + pixel.x)];
  const double under = rgba[3] / 255.0 * (1 - over);
  for (int i = 0; i < 3; ++i) {
    rgba[i] = std::lround((tint.srgb[i] * over + rgba[i] * under) / (over + under));
  }
  rgba[3] = std::lround(255 * (over + under));
}

void Canvas::fill(const Box2d& box, double radius, const std::function<Tint(double)>& tintAt) {
  const Vec2i from(box.min * zoom_ + Vec2d(0.5));
  const Vec2i size(box.size() * zoom_ + Vec2d(0.5));
  const double round = radius * zoom_;
  const auto pastCore = [&](int i, int count) {
    return std::max(std::abs(i + 0.5 - 0.5 * count) - (0.5 * count - round), 0.0);
  };
  for (int x = 0; x < size.x; ++x) {
    const Tint tint = tintAt((x + 0.5) / size.x);
    for (int y = 0; y < size.y; ++y) {
      const double past = std::hypot(pastCore(x, size.x), pastCore(y, size.y));
      blend(from + Vec2i(x, y), tint, past > 0 ? std::clamp(round + 0.5 - past, 0.0, 1.0) : 1);
    }
  }
}

void Canvas::write(std::string_view text, const Vec2d& pen, double size, const Tint& tint) {
  double x = pen.x * zoom_;
  const auto baseline = static_cast<int>(std::lround(pen.y * zoom_));
  for (const std::string_view letter : lettersOf(text)) {
    const Glyph glyph = glyphOf(letter);
    const float scale = glyph.scaleFor(size * zoom_), shift = static_cast<float>(fraction(x));
    Vec2i extent(0, 0), offset(0, 0);
    uint8_t* cover = stbtt_GetGlyphBitmapSubpixel(glyph.font, scale, scale, shift, 0, glyph.index,
                                                  &extent.x, &extent.y, &offset.x, &offset.y);
    const Vec2i corner = Vec2i(static_cast<int>(std::floor(x)), baseline) + offset;
    for (int i = 0; cover && i < extent.x * extent.y; ++i) {
      blend(corner + Vec2i(i % extent.x, i / extent.x), tint, cover[i] / 255.0);
    }
    stbtt_FreeBitmap(cover, nullptr);
    x += glyph.advance(size * zoom_);
  }
}

double Canvas::widthOf(std::string_view text, double size) const {
  double width = 0;
  for (const std::string_view letter : lettersOf(text)) width += glyphOf(letter).advance(size);
  return width;
}

std::string Canvas::fitted(std::string_view text, double size, double width) const {
  if (widthOf(text, size) <= width) return std::string(text);
  const std::vector<std::string_view> letters = lettersOf(text);
  std::string head, tail;
  double room = width - widthOf("…", size);
  for (size_t i = 0; i < letters.size(); ++i) {
    const std::string_view letter = letters[i % 2 == 0 ? i / 2 : letters.size() - 1 - i / 2];
    room -= widthOf(letter, size);
    if (room < 0) break;
    i % 2 == 0 ? head.append(letter) : tail.insert(0, letter);
  }
  return head + "…" + tail;
}

void Canvas::paste(const Picture& other, const Vec2i& corner) {
  for (int i = 0; i < other.size.x * other.size.y; ++i) {
    const uint8_t* rgba = &other.rgba[size_t{4} * i];
    blend(corner + Vec2i(i % other.size.x, i / other.size.x), {Vec3d(rgba[0], rgba[1], rgba[2])},
          rgba[3] / 255.0);
  }
}

}  // namespace spindrift
