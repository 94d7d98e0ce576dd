#include "ui/viewport/screen.h"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <QCoreApplication>
#include <QOpenGLExtraFunctions>
#include <QStandardPaths>

#include <QMouseEvent>
#include "ui/look/theme.h"
#include "ui/viewport/render_thread.h"

namespace spindrift {
namespace {

constexpr float kFontPixels = 15;

QSurfaceFormat wantedFormat() {
  QSurfaceFormat wanted;
  wanted.setVersion(3, 3);
  wanted.setProfile(QSurfaceFormat::CoreProfile);
  wanted.setSwapInterval(0);  // Waiting for the display would hold up the UI thread.
  return wanted;
}

}  // namespace

bool Screen::isSupported() {
  QOpenGLContext trial;
  trial.setFormat(wantedFormat());
  return trial.create() && trial.format().version() >= wantedFormat().version();
}

Screen::Screen(Hooks hooks) : hooks_(std::move(hooks)) {
  setFormat(wantedFormat());
  // Keys go to the pane under the pointer, so the focus can stay with the main window.
  setFlag(Qt::WindowDoesNotAcceptFocus);
}

Screen::~Screen() {
  if (!imgui_) return;
  // The textures go with the context.
  makeCurrent();
  ImGui::SetCurrentContext(imgui_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(imgui_);
  doneCurrent();
}

void Screen::present(std::shared_ptr<const Drawing> drawing) {
  drawing_ = std::move(drawing);
  uploaded_ = false;
  update();
  // By itself, update() waits 5 ms, which is most of a frame at 120 a second.
  QCoreApplication::postEvent(this, new QEvent(QEvent::UpdateRequest));
}

bool Screen::event(QEvent* event) {
  return offerToOverlay(*event) || hooks_.event(*event) || QOpenGLWindow::event(event);
}

bool Screen::offerToOverlay(const QEvent& event) {
  const QEvent::Type type = event.type();
  if (fontRatio_ == 0 || (type != QEvent::MouseMove && type != QEvent::MouseButtonPress &&
                          type != QEvent::MouseButtonRelease)) {
    return false;
  }
  const auto& mouse = static_cast<const QMouseEvent&>(event);
  ImGui::SetCurrentContext(imgui_);
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = ImVec2(mouse.position().x(), mouse.position().y());
  io.MouseDown[0] = mouse.buttons().testFlag(Qt::LeftButton);
  if (!interactive_) return false;
  // At once: Dear ImGui only samples the buttons, and would miss a click between two paints.
  makeCurrent();
  layOutOverlay();
  if (io.WantCaptureMouse) update();
  // A drag that began on the water must hear of its end, wherever that is.
  return io.WantCaptureMouse && type == QEvent::MouseButtonPress;
}

void Screen::layOutOverlay() {
  ImGui::NewFrame();
  hooks_.overlay();
  ImGui::Render();
}

void Screen::initializeGL() {
  if (!context()->isValid()) return;
  QOpenGLExtraFunctions& gl = *context()->extraFunctions();
  gl.glGenTextures(1, &texture_);
  gl.glGenFramebuffers(1, &framebuffer_);
  imgui_ = ImGui::CreateContext();
  ImGui::SetCurrentContext(imgui_);
  ImGui::GetIO().IniFilename = nullptr;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 5;
  style.WindowBorderSize = 0;
  style.WindowPadding = {9, 6};
  style.WindowMinSize = {8, 8};
  style.ItemSpacing = {10, 4};
  style.FrameRounding = style.GrabRounding = 3;
  style.Colors[ImGuiCol_WindowBg] = {0.06F, 0.07F, 0.09F, 0.62F};
  style.Colors[ImGuiCol_TextDisabled] = {0.74F, 0.78F, 0.83F, 1};
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void Screen::loadFont() {
  fontRatio_ = devicePixelRatio();
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.FontGlobalScale = static_cast<float>(1 / fontRatio_);
  // Latin, Greek, Cyrillic and punctuation, for the names and paths in messages.
  static constexpr ImWchar kLetters[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2030, 0};
  ImFontConfig config;
  config.SizePixels = kFontPixels / io.FontGlobalScale;
  config.OversampleH = 2;
  for (const char* name : {"opentype/inter/Inter-Medium.otf", "truetype/dejavu/DejaVuSans.ttf"}) {
    const QString file =
        QStandardPaths::locate(QStandardPaths::GenericDataLocation, QString("fonts/") + name);
    if (file.isEmpty() || !io.Fonts->Fonts.empty()) continue;
    io.Fonts->AddFontFromFileTTF(qUtf8Printable(file), config.SizePixels, &config, kLetters);
  }
  if (io.Fonts->Fonts.empty()) io.Fonts->AddFontDefault(&config);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Screen::blitPicture(QSize pixels) {
  QOpenGLExtraFunctions& gl = *context()->extraFunctions();
  if (!drawing_) {
    gl.glClearColor(colours::kWell.redF(), colours::kWell.greenF(), colours::kWell.blueF(), 1);
    return gl.glClear(GL_COLOR_BUFFER_BIT);
  }
  const Picture& picture = drawing_->picture;
  const QSize shape(picture.size.x, picture.size.y);
  gl.glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  gl.glBindTexture(GL_TEXTURE_2D, texture_);
  if (std::exchange(textureSize_, shape) != shape) {
    gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shape.width(), shape.height(), 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, nullptr);
    gl.glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_,
                              0);
  }
  if (!uploaded_) {
    gl.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, shape.width(), shape.height(), GL_RGBA,
                       GL_UNSIGNED_BYTE, picture.rgba.data());
  }
  gl.glBlitFramebuffer(0, 0, shape.width(), shape.height(), 0, pixels.height(), pixels.width(), 0,
                       GL_COLOR_BUFFER_BIT, shape == pixels ? GL_NEAREST : GL_LINEAR);
  gl.glBindFramebuffer(GL_READ_FRAMEBUFFER, defaultFramebufferObject());
}

void Screen::paintGL() {
  if (!imgui_) return;
  blitPicture(size() * devicePixelRatio());
  ImGui::SetCurrentContext(imgui_);
  if (fontRatio_ != devicePixelRatio()) loadFont();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width()), static_cast<float>(height())};
  io.DisplayFramebufferScale = {static_cast<float>(fontRatio_), static_cast<float>(fontRatio_)};
  // Twice, because a panel takes its size from the frame before, and there may be no frame after.
  for (int pass = 0; pass < 2; ++pass) layOutOverlay();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!std::exchange(uploaded_, true) && drawing_) hooks_.presented(*drawing_);
}

}  // namespace spindrift
