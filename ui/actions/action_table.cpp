#include "ui/actions/action_table.h"

#include <fmt/core.h>

#include <array>

namespace spindrift {
namespace {

using enum Scope;
using enum ActionSpec::Flags;

// clang-format off
constexpr auto kTable = std::to_array<ActionSpec>({
  {"file.new", "File", "New", "Ctrl+N", Window, "Start again with a small sea."},
  {"file.open", "File", "Open…", "Ctrl+O", Window, "Open a scene."},
  {"file.save", "File", "Save", "Ctrl+S", Window, "Save the scene.", StartsGroup},
  {"file.save_as", "File", "Save As…", "Ctrl+Shift+S", Window, "Save under another name."},
  {"file.save_version", "File", "Save Next Version", "Ctrl+Alt+S", Window,
   "Save with the next free version number in the name."},
  {"file.import", "File", "Import…", "Ctrl+I", Window,
   "Add the node that reads a file, such as a mesh, a buoy record or a VDB.", StartsGroup},
  {"file.export", "File", "Export…", "Ctrl+E", Window,
   "Write a node's result to files, in the background."},
  {"file.flipbook", "File", "Flipbook…", "Ctrl+B", Window,
   "Render frames to a movie or to pictures, in the background.", Plain, "flipbook"},
  {"file.quit", "File", "Quit", "Ctrl+Q", Window, "Close the editor.", StartsGroup},

  {"edit.undo", "Edit", "Undo", "Ctrl+Z", Window, "Take back the last edit or drag.", Repeats},
  {"edit.redo", "Edit", "Redo", "Ctrl+Shift+Z; Ctrl+Y", Window, "Make it again.", Repeats},
  {"edit.cut", "Edit", "Cut", "Ctrl+X", Graph, "Copy the selected nodes, then delete them.",
   StartsGroup},
  {"edit.copy", "Edit", "Copy", "Ctrl+C", Graph, "Copy the selected nodes as scene text."},
  {"edit.paste", "Edit", "Paste", "Ctrl+V", Graph, "Paste scene text at the pointer."},
  {"edit.duplicate", "Edit", "Duplicate", "Ctrl+D", Graph,
   "Copy the selected nodes, with their input wires."},
  {"edit.delete", "Edit", "Delete", "Del; Backspace", Graph,
   "Delete the selected nodes, wire or note, and heal the chain."},
  {"edit.select_all", "Edit", "Select All", "Ctrl+A", Graph, "Select every node.", StartsGroup},
  {"edit.find", "Edit", "Find Node…", "Ctrl+F", Window, "Find a node by its name or type."},
  {"edit.stop", "Edit", "Stop", "Esc", Window,
   "Cancel the drag; or else stop playback and all work in progress.", StartsGroup},
  {"edit.pause", "Edit", "Pause Evaluation", "Ctrl+P", Window,
   "Evaluate nothing until this is turned off.", Toggle},
  {"edit.refresh", "Edit", "Refresh", "F5", Window,
   "Evaluate again, and read files that have changed."},

  {"graph.add", "Graph", "Add Node…", "Tab", Window,
   "Add a node at the pointer, or wired under the selection."},
  {"graph.calm", "Graph", "Paint a Calm Region", "Shift+B", Window,
   "Calm the selected or the shown ocean wherever you then paint."},
  {"graph.plants", "Graph", "Paint Plants", "Shift+G", Window,
   "Grow seagrass in SeaWind wherever you then paint the selected mesh, or paint a plant node's mask."},
  {"graph.note", "Graph", "Add Note", "Shift+P", Graph, "Add a sticky note."},
  {"graph.backdrop", "Graph", "Add Backdrop", "Shift+O", Graph,
   "Put a backdrop behind the selected nodes."},
  {"graph.display", "Graph", "Display", "R; 1", Graph,
   "Give the selected node the display flag, or take it away.", StartsGroup},
  {"graph.merge", "Graph", "Add to Shot", "M", Window,
   "Show the selected nodes along with what is displayed, through a merge."},
  {"graph.bypass", "Graph", "Bypass", "B; D", Graph,
   "Make the selected nodes pass their first input on."},
  {"graph.rename", "Graph", "Rename", "F2", Window, "Rename the current node."},
  {"subnet.collapse", "Graph", "Collapse into Subnetwork", "Shift+C", Graph,
   "Make one box of the selected nodes.", StartsGroup},
  {"subnet.dissolve", "Graph", "Dissolve Subnetwork", "Shift+X", Graph,
   "Put its nodes back on this level."},
  {"subnet.enter", "Graph", "Go Inside", "I; Return", Graph, "Show the selected subnetwork's nodes."},
  {"subnet.leave", "Graph", "Go Up", "U", Graph, "Show the level above."},
  {"subnet.output", "Graph", "Make Output", "O", Graph,
   "Make the selected node the result of the subnetwork that it is in."},
  {"subnet.tool", "Graph", "Save as Tool…", "", Window,
   "Keep the selected subnetwork for the Tab menu of any scene."},
  {"graph.layout", "Graph", "Lay Out", "Shift+L", Graph,
   "Arrange the selected nodes, or all of them.", StartsGroup},
  {"graph.frame", "Graph", "Frame Selection", "F", Graph, "Fit the selected nodes in the pane."},
  {"graph.home", "Graph", "Frame All", "H", Graph, "Fit the whole graph in the pane."},

  {"view.select", "View", "No Handles", "Q", Viewport,
   "Hide the handles; a plain drag tumbles.", Toggle, "select"},
  {"view.move", "View", "Move", "W", Viewport, "Show handles for positions.", Toggle, "move"},
  {"view.rotate", "View", "Rotate", "E", Viewport, "Show handles for directions.", Toggle,
   "rotate"},
  {"view.scale", "View", "Scale", "R", Viewport, "Show handles for sizes.", Toggle, "scale"},
  {"view.handles", "View", "All Handles", "T", Viewport,
   "Show every handle of the current node.", Toggle, "handles"},
  {"view.paint", "View", "Brush", "B", Viewport, "Paint the selected mask.paint or moss.paint.", Toggle,
   "brush"},
  {"view.gauge", "View", "Wave Gauge", "G", Viewport,
   "Click the water to plot its height against time.", Toggle, "gauge"},
  {"view.crop", "View", "Crop", "X", Viewport,
   "Drag round a part of the water to mesh only that in full.", Toggle, "crop"},
  {"view.uncrop", "View", "Remove Crop", "Shift+X", Viewport, "Mesh all the water again."},
  {"view.unwedge", "View", "Close Wedge", "Shift+Q", Window,
   "Show one picture again. A parameter's menu opens a wedge."},
  {"view.frame", "View", "Frame Selection", "F", Viewport,
   "Move the free camera to see the selected nodes.", StartsGroup, "frame"},
  {"view.home", "View", "Frame All", "H", Viewport, "Move the free camera to see everything.",
   Plain, "home"},
  {"view.camera", "View", "Next Camera", "C", Viewport,
   "Look through each of the scene's cameras in turn, then the free one."},
  {"view.keep", "View", "Camera from View", "Shift+C", Viewport,
   "Move the scene's camera to this view, or add one.", Plain, "node-camera"},
  {"view.wireframe", "View", "Wireframe", "Shift+W", Viewport, "Draw the edges of meshes.",
   Toggle | StartsGroup, "wireframe"},
  {"view.regions", "View", "Regions", "", Viewport,
   "Outline each region of a blend, and shade its blend zone.", Toggle},
  {"view.glow", "View", "Light Up Selection", "", Viewport,
   "Hatch the water that the selected nodes made.", Toggle},
  {"view.statistics", "View", "Statistics", "I", Viewport,
   "Show the frame rate, resolution and triangle count.", Toggle, "statistics"},

  {"views.beauty", "Views", "Beauty", "0", Viewport, "Draw the water as it looks.", Toggle},
  {"views.source", "Views", "Source Node", "", Viewport, "Colour it by the node that made it.",
   Toggle | StartsGroup},
  {"views.blend-weight", "Views", "Blend Weight", "", Viewport,
   "Show how much of it is a region's.", Toggle},
  {"views.cell-size", "Views", "Cell Size", "", Viewport, "Show the size of its cells.", Toggle},
  {"views.distance-error", "Views", "Distance Error", "", Viewport,
   "Show how far its faces are from the surface.", Toggle},
  {"views.curvature", "Views", "Curvature", "", Viewport, "Show how sharply it bends.", Toggle},
  {"views.zebra", "Views", "Zebra Reflections", "", Viewport, "Mirror stripes in it.", Toggle},
  {"views.normals", "Views", "Normals", "", Viewport, "Show which way it faces.", Toggle},
  {"views.fold", "Views", "Fold", "", Viewport, "Show where chop overturns it.", Toggle},
  {"views.velocity", "Views", "Velocity", "", Viewport, "Show its speed and direction.", Toggle},
  {"views.attribute", "Views", "Attribute", "", Viewport,
   "Show one of its attributes; again for the next.", Toggle},
  {"views.flicker", "Views", "Flicker", "", Viewport,
   "Show where it moves against its own velocity.", Toggle},
  {"views.caustics", "Views", "Caustics", "", Viewport,
   "Refract the sun through it, which magnifies small flaws.", Toggle},
  {"views.slice", "Views", "Slice", "", Viewport, "Cut through the selected node's field.", Toggle},
  {"views.difference", "Views", "Difference", "", Viewport, "Show how it has moved since A.",
   Toggle},
  {"views.next", "Views", "Next View", "V", Viewport, "Step through the views.", StartsGroup},
  {"views.previous", "Views", "Previous View", "Shift+V", Viewport, "Step back through them."},
  {"views.magnify", "Views", "More Sensitive", ".", Viewport,
   "Halve the view's range, or double its stripes or its floor's depth.", StartsGroup},
  {"views.reduce", "Views", "Less Sensitive", ",", Viewport, "Do the opposite."},
  {"views.auto", "Views", "Automatic Range", "/", Viewport, "Suit the view to what is in sight."},
  {"views.turn", "Views", "Turn Slice", "", Viewport, "Cut across the next axis."},
  {"views.mark", "Views", "Mark as A", "Shift+A", Window,
   "Keep the scene as it now is, for the Difference view."},

  {"inspect.pane", "Inspect", "Inspector", "Shift+I", Window,
   "Find the flaws in what is shown, and the nodes that made them.", Toggle, "inspector"},
  {"inspect.next", "Inspect", "Next Finding", "N", Window,
   "Frame it, and show its node and parameter.", StartsGroup},
  {"inspect.previous", "Inspect", "Previous Finding", "Shift+N", Window, "The same, going back."},
  {"inspect.fix", "Inspect", "Apply Fix", "Ctrl+Return", Window, "Apply the chosen finding's fix."},
  {"inspect.scan", "Inspect", "Scan All Frames", "", Window,
   "Mark the frames that have findings on the timeline; again to stop.", StartsGroup},
  {"inspect.earlier", "Inspect", "Earlier Frame with Findings", "Shift+Left", Window,
   "Go to the marked frame before this one."},
  {"inspect.later", "Inspect", "Later Frame with Findings", "Shift+Right", Window,
   "Go to the marked frame after it."},

  {"brush.paint", "Brush", "Paint", "1", Viewport, "Add to the mask."},
  {"brush.erase", "Brush", "Erase", "2", Viewport, "Take from it, as a Ctrl-drag does."},
  {"brush.smooth", "Brush", "Smooth", "3", Viewport, "Blur it, as a Shift-drag does."},
  {"brush.smaller", "Brush", "Smaller", "[", Viewport, "Shrink the brush.", StartsGroup | Repeats},
  {"brush.larger", "Brush", "Larger", "]", Viewport, "Enlarge it.", Repeats},
  {"brush.harder", "Brush", "Harder", "Ctrl+[", Viewport, "Sharpen its edge.", Repeats},
  {"brush.softer", "Brush", "Softer", "Ctrl+]", Viewport, "Soften its edge.", Repeats},
  {"brush.weaker", "Brush", "Weaker", "-", Viewport, "Make a stroke do less.", Repeats},
  {"brush.stronger", "Brush", "Stronger", "=", Viewport, "Make it do more.", Repeats},

  {"time.play", "Time", "Play or Stop", "Space; Up", Window, "Start or stop playback.", Plain,
   "play"},
  {"time.backward", "Time", "Play Backward", "J", Window, "Play backward; again for faster.",
   Plain, "backward"},
  {"time.stop", "Time", "Stop Playback", "K", Window, "Stop on this frame."},
  {"time.forward", "Time", "Play Forward", "L", Window, "Play forward; again for faster."},
  {"time.previous", "Time", "Previous Frame", "Left", Window, "Step back.",
   StartsGroup | Repeats, "previous"},
  {"time.next", "Time", "Next Frame", "Right", Window, "Step on.", Repeats, "next"},
  {"time.first", "Time", "First Frame", "Home; Ctrl+Up", Window, "Go to the start.", Plain,
   "first"},
  {"time.last", "Time", "Last Frame", "End", Window, "Go to the end.", Plain, "last"},
  {"time.previous_key", "Time", "Previous Key", "Ctrl+Left", Window,
   "Go to the current node's key before this frame."},
  {"time.next_key", "Time", "Next Key", "Ctrl+Right", Window, "Go to its key after this frame."},
  {"time.real_time", "Time", "Real Time", "", Window,
   "Skip frames to keep to the clock. Off, every frame is shown.", Toggle | StartsGroup, "clock"},

  {"sim.auto", "Simulate", "Auto-Sim…", "Ctrl+Shift+A", Window,
   "Add buoyancy, a region, a wake and whitewater for each boat, or for the selected ones."},
  {"sim.pause", "Simulate", "Pause Simulation", "Shift+S", Window,
   "Simulate no more frames until this is turned off.", Toggle | StartsGroup, "pause"},
  {"sim.lock", "Simulate", "Lock or Unlock", "Ctrl+L", Window,
   "Keep the selected simulation beside the scene, safe from edits and pruning.", Plain, "lock"},

  {"keys.parameter", "Keys", "Key Parameter", "S", Parameters,
   "Key the parameter under the pointer, or else the last one that was."},
  {"keys.handles", "Keys", "Key Handles", "S", Viewport,
   "Key the parameters whose handles are shown."},
  {"keys.smooth", "Keys", "Smooth", "1", Curves, "Leave the selected keys on a smooth curve.",
   StartsGroup, "smooth"},
  {"keys.linear", "Keys", "Linear", "2", Curves, "Leave them in a straight line.", Plain,
   "linear"},
  {"keys.step", "Keys", "Step", "3", Curves, "Hold their values until the next key.", Plain,
   "step"},
  {"keys.delete", "Keys", "Delete Keys", "Del; Backspace", Curves, "Delete the selected keys.",
   StartsGroup, "delete"},
  {"keys.home", "Keys", "Frame Curves", "H; F", Curves, "Fit the curves in the pane.", Plain,
   "frame"},

  {"window.reset", "Window", "Reset Layout", "", Window, "Put every pane back in its place."},

  {"help.start", "Help", "Getting Started", "", Window, "Show the first steps.", Toggle},
  {"help.keys", "Help", "Keys", "F1", Window, "List every command and its keys."},
});
// clang-format on

}  // namespace

std::span<const ActionSpec> actionTable() { return kTable; }

std::string_view paneName(Scope scope) {
  constexpr std::array kPanes{"any", "viewport", "graph", "parameters", "curves"};
  return kPanes.at(static_cast<size_t>(scope));
}

std::string actionManual() {
  std::string text = "| Command | Keys | Pane | Does |\n|---|---|---|---|\n";
  for (const ActionSpec& spec : kTable) {
    text += fmt::format("| {} > {} | {} | {} | {} |\n", spec.menu, spec.label, spec.keys,
                        paneName(spec.scope), spec.help);
  }
  return text;
}

}  // namespace spindrift
