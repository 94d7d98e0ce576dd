// Legacy VTK: lines of keywords, each followed by an array as text or in big-endian binary.
#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "engine/core/text.h"
#include "engine/io/big_endian.h"
#include "engine/io/mesh_text.h"
#include "engine/io/particle_formats.h"

namespace spindrift {
namespace {

struct Type {
  std::string_view names;
  double (*take)(std::string_view&);
  bool whole = true;
};

template <class T>
double takeAs(std::string_view& rest) {
  return static_cast<double>(takeBigEndian<T>(rest));
}

constexpr std::array<Type, 10> kTypes{{{"float vtktypefloat32", takeAs<float>, false},
                                       {"double vtktypefloat64", takeAs<double>, false},
                                       {"char signed_char vtktypeint8", takeAs<int8_t>},
                                       {"unsigned_char vtktypeuint8", takeAs<uint8_t>},
                                       {"short vtktypeint16", takeAs<int16_t>},
                                       {"unsigned_short vtktypeuint16", takeAs<uint16_t>},
                                       {"int vtkidtype vtktypeint32", takeAs<int32_t>},
                                       {"unsigned_int vtktypeuint32", takeAs<uint32_t>},
                                       {"long vtktypeint64", takeAs<int64_t>},
                                       {"unsigned_long vtktypeuint64", takeAs<uint64_t>}}};

const Type& typeNamed(std::string_view name) {
  for (const Type& type : kTypes) {
    if (std::ranges::count(splitWords(type.names), lowerCase(name)) > 0) return type;
  }
  throw Error(fmt::format("arrays of '{:.40}' cannot be read", name));
}

/// A line of keywords.
struct Line {
  std::vector<std::string_view> words;

  bool is(std::string_view keywords) const {
    return !words.empty() && std::ranges::count(splitWords(keywords), lowerCase(words[0])) > 0;
  }

  std::string_view word(size_t i) const {
    if (i >= words.size()) throw Error("the file is truncated, or a line of it is incomplete");
    return words[i];
  }

  size_t count(size_t i) const {
    const std::optional<double> number = parseNumber(word(i));
    if (!number || *number < 0 || *number > INT32_MAX || *number != std::floor(*number)) {
      throw Error(fmt::format("'{:.40}' is not a count", word(i)));
    }
    return static_cast<size_t>(*number);
  }
};

/// Names have their spaces and other marks written as in a web address.
std::string decoded(std::string_view name) {
  std::string text;
  for (size_t i = 0; i < name.size(); ++i) {
    uint8_t code = 0;
    const bool escaped =
        name[i] == '%' && i + 2 < name.size() &&
        std::from_chars(&name[i + 1], &name[i + 2] + 1, code, 16).ec == std::errc();
    text += escaped ? static_cast<char>(code) : name[i];
    if (escaped) i += 2;
  }
  return text;
}

class Parser {
 public:
  explicit Parser(std::string_view bytes) : rest_(bytes) {}

  Mesh parse() && {
    const std::string first = lowerCase(rawLine());
    if (first.find("vtk ") == std::string::npos || first.find(" datafile") == std::string::npos) {
      throw Error("it is not a legacy VTK file; save it as one, and not as XML");
    }
    Line format{splitWords(rawLine())};  // Its title, unless it has none.
    if (format.words.size() != 1 || !format.is("ascii binary") || peek().is("ascii binary")) {
      format = nextLine();
    }
    if (!format.is("ascii binary")) throw Error("its third line should be ASCII or BINARY");
    binary_ = format.is("binary");
    for (Line line = nextLine(); !line.words.empty(); line = nextLine()) {
      try {
        readSection(line);
      } catch (const Error& error) {
        throw Error(fmt::format("in {:.40}: {}", line.words[0], error.cause()));
      }
    }
    if (!hasPoints_) throw Error("it has no POINTS: it is truncated, or a grid and not particles");
    if (awaitsData_) throw Error("the file is truncated: nothing follows POINT_DATA");
    return std::move(points_);
  }

 private:
  std::string_view rawLine() {
    return takeBytes(rest_, std::min(rest_.find('\n'), rest_.size() - 1) + 1);
  }

  /// The next line that is not blank, past any block of metadata. It is empty at the end.
  Line nextLine() {
    while (!rest_.empty()) {
      Line line{splitWords(rawLine())};
      if (line.is("metadata")) {
        while (!rest_.empty() && !trim(rawLine()).empty()) continue;
      } else if (!line.words.empty() && !line.words[0].starts_with('#')) {
        return line;
      }
    }
    return {};
  }

  Line peek() const { return Parser(rest_.substr(0, 256)).nextLine(); }

  std::vector<double> array(size_t count, const Type& type) {
    if (count > rest_.size()) throw Error("the file is truncated");
    std::vector<double> values(count);
    for (double& value : values) {
      if (binary_) {
        value = type.take(rest_);
        continue;
      }
      const std::string_view word = takeWord(rest_);
      const std::optional<double> number = meshNumber(word);
      if (word.empty()) throw Error("the file is truncated");
      if (!number) throw Error(fmt::format("'{:.40}' is not a number", word));
      value = *number;
    }
    return values;
  }

  void skipStrings(size_t count) {
    for (size_t i = 0; i < count; ++i) {
      if (!binary_) {
        if (rest_.empty()) throw Error("the file is truncated");
        rawLine();
        continue;
      }
      // The first two bits say how many bytes hold the length.
      const auto first = takeBigEndian<uint8_t>(rest_);
      size_t length = first & 63;
      for (int more = (8 >> (first >> 6)) - 1; more > 0; --more) {
        length = length << 8 | takeBigEndian<uint8_t>(rest_);
      }
      takeBytes(rest_, length);
    }
  }

  void readAttribute(std::string_view name, size_t width, size_t count, std::string_view typeName,
                     double scale = 1) {
    awaitsData_ = false;
    if (lowerCase(typeName).ends_with("string")) return skipStrings(width * count);
    const Type& type = typeNamed(typeName);
    std::vector<double> values = array(width * count, type);
    for (double& value : values) value *= scale;
    if (ofPoints_ && count == points_.positions.size() && (count > 0 || width <= 3)) {
      addColumns(points_, decoded(name), width, values, type.whole && scale == 1);
    }
  }

  void skipCells(const Line& line) {
    if (!peek().is("offsets")) {
      array(line.count(2), typeNamed("int"));
      return;
    }
    for (const size_t i : {1, 2}) array(line.count(i), typeNamed(nextLine().word(1)));
  }

  void readSection(const Line& line) {
    const std::string_view colorType = binary_ ? "unsigned_char" : "float";
    if (line.is("points")) {
      const std::vector<double> values = array(3 * line.count(1), typeNamed(line.word(2)));
      points_ = {};
      for (size_t i = 0; i < values.size(); i += 3) {
        points_.positions.emplace_back(values[i], values[i + 1], values[i + 2]);
      }
      hasPoints_ = true;
    } else if (line.is("cells vertices lines polygons triangle_strips")) {
      skipCells(line);
    } else if (line.is("cell_types")) {
      array(line.count(1), typeNamed("int"));
    } else if (line.is("point_data cell_data")) {
      records_ = line.count(1);
      ofPoints_ = line.is("point_data");
      // Some writers leave the heading with nothing under it, but they finish its line.
      awaitsData_ = ofPoints_ && line.words.back().end() == rest_.begin();
      if (ofPoints_ && hasPoints_ && !awaitsData_ && records_ != points_.positions.size()) {
        throw Error(fmt::format("it has data for {} points, but {} points", records_,
                                points_.positions.size()));
      }
    } else if (line.is("scalars")) {
      if (peek().is("lookup_table")) nextLine();
      readAttribute(line.word(1), line.words.size() > 3 ? line.count(3) : 1, records_,
                    line.word(2));
    } else if (line.is("vectors normals")) {
      readAttribute(line.word(1), 3, records_, line.word(2));
    } else if (line.is("tensors tensors6")) {
      readAttribute(line.word(1), line.is("tensors") ? 9 : 6, records_, line.word(2));
    } else if (line.is("global_ids pedigree_ids")) {
      readAttribute(line.word(1), 1, records_, line.word(2));
    } else if (line.is("texture_coordinates")) {
      readAttribute(line.word(1), line.count(2), records_, line.word(3));
    } else if (line.is("color_scalars")) {
      readAttribute(line.word(1), line.count(2), records_, colorType, binary_ ? 1.0 / 255 : 1);
    } else if (line.is("lookup_table")) {
      array(4 * line.count(2), typeNamed(colorType));
    } else if (line.is("field")) {
      for (size_t arrays = line.count(2); arrays > 0; --arrays) {
        const Line own = nextLine();
        if (!own.is("null_array"))
          readAttribute(own.word(0), own.count(1), own.count(2), own.word(3));
      }
    } else if (line.is("origin spacing aspect_ratio x_coordinates")) {
      throw Error("it is a grid, and not particles");
    } else if (!line.is("dataset dimensions")) {
      throw Error("the file is truncated or corrupt: that is no keyword of VTK's");
    }
  }

  std::string_view rest_;
  Mesh points_;
  size_t records_ = 0;
  bool binary_ = false, hasPoints_ = false, ofPoints_ = false, awaitsData_ = false;
};

}  // namespace

Mesh parseVtk(std::string_view bytes) { return Parser(bytes).parse(); }

}  // namespace spindrift
