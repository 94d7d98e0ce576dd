// Where a document's nodes, ports and wires lie in the graph, and what is under a point.
// Lengths are in the graph's own units, which are pixels at a zoom of 1.
#pragma once

#include <QPolygonF>
#include <QRectF>
#include <optional>

#include "engine/graph/document.h"

namespace spindrift {

struct Registry;

inline constexpr QSizeF kNodeSize{92, 28};
inline constexpr double kFlagWidth = 15;
inline constexpr double kNoteHeader = 24;
inline constexpr std::string_view kSubnetType = "subnet";

struct PortShape {
  std::string name;
  std::string_view kind;  ///< empty on a node of unknown type
  QPointF centre;
  bool list = false, optional = false;
  std::string help;
  std::string node;  ///< whose port it is: on a subnetwork, a node inside
  bool wired = false;
};

/// A node, or a subnetwork, whose ports are where wires cross its border.
struct NodeShape {
  std::string name;
  std::shared_ptr<const Node> node;  ///< for a subnetwork, a stand-in of type kSubnetType
  QRectF body;
  std::vector<PortShape> inputs, outputs;
  std::string caption;  ///< its name within its level
  bool subnet = false;

  QRectF bypassFlag() const { return {body.topLeft(), QSizeF(kFlagWidth, body.height())}; }
  QRectF displayFlag() const { return bypassFlag().translated(body.width() - kFlagWidth, 0); }
  QRectF label() const { return {body.right() + 8, body.top() - 3, 150, body.height() + 6}; }
  QPointF badge() const { return {body.left() - 14, body.center().y()}; }
  /// All that is drawn for it.
  QRectF extent() const { return body.adjusted(-26, -22, 130, 16); }
};

/// One wire of a document.
struct Wire {
  Link from;
  std::string node, input;
  size_t index = 0;

  bool operator==(const Wire&) const = default;
};

struct WireShape {
  Wire wire;
  std::string_view kind;
  QPointF start, end;
  /// For a stub, the node beyond the shown level that it comes from or goes to.
  std::string from, to;
};

struct Hit {
  enum class Part {
    Nothing,
    Body,
    Label,
    BypassFlag,
    DisplayFlag,
    Badge,
    Input,
    Output,
    Wire,
    Note,
    NoteCorner,
  };

  Part part = Part::Nothing;
  size_t item = 0;  ///< the index of the node, wire or note
  size_t port = 0;

  bool operator==(const Hit&) const = default;
  bool onNode() const { return part >= Part::Body && part <= Part::Output; }
};

struct GraphShapes {
  GraphShapes() = default;
  GraphShapes(const Document& document, const Registry& registry, std::string shownLevel = {});

  const NodeShape* find(std::string_view name) const;

  /// Ports and wires are hit from as far as `reach`, so they stay easy to hit at any zoom.
  Hit hit(QPointF point, double reach) const;

  /// The nearest wire within `reach` that neither starts nor ends at the node `except`.
  std::optional<size_t> wireNear(QPointF point, double reach, std::string_view except = {}) const;

  std::vector<Wire> wiresCrossing(const QPolygonF& stroke) const;

  std::vector<NodeShape> nodes;  ///< in order of name
  std::vector<WireShape> wires;
  std::vector<Note> notes;  ///< of every level, as the document numbers them
  std::string level;
};

QRectF rectOf(const Note& note);

/// A wire's curve, which leaves downward and arrives downward.
QPolygonF wireCurve(QPointF start, QPointF end, int segments = 24);

}  // namespace spindrift
