// The viewport's OpenGL window. It only presents a finished picture, with Dear ImGui over it.
// It is a native window, because a QOpenGLWidget would make Qt draw every pane through OpenGL.
#pragma once

#include <QOpenGLWindow>
#include <functional>
#include <memory>

struct ImGuiContext;

namespace spindrift {

struct Drawing;

class Screen : public QOpenGLWindow {
 public:
  struct Hooks {
    /// Called within a Dear ImGui frame, whose units are the window's logical pixels.
    std::function<void()> overlay;
    /// Mouse, wheel, drop and resize events. True if it was used.
    std::function<bool(QEvent&)> event;
    /// A drawing has reached the screen for the first time.
    std::function<void(const Drawing&)> presented;
  };

  /// Whether the display has the OpenGL that this needs.
  static bool isSupported();

  explicit Screen(Hooks hooks);
  ~Screen() override;

  /// While it is on, the overlay's panels are offered the mouse before the hook is.
  void setInteractive(bool interactive) { interactive_ = interactive; }

  void present(std::shared_ptr<const Drawing> drawing);
  /// Null before the first.
  const std::shared_ptr<const Drawing>& drawing() const { return drawing_; }

 protected:
  bool event(QEvent* event) override;
  void initializeGL() override;
  void paintGL() override;

 private:
  void blitPicture(QSize pixels);
  void loadFont();
  void layOutOverlay();
  bool offerToOverlay(const QEvent& event);

  Hooks hooks_;
  std::shared_ptr<const Drawing> drawing_;
  bool uploaded_ = true, interactive_ = false;
  GLuint texture_ = 0, framebuffer_ = 0;
  QSize textureSize_;
  ImGuiContext* imgui_ = nullptr;
  double fontRatio_ = 0;
};

}  // namespace spindrift
