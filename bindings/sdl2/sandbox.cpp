// A window to paint in. Run it with --help for its keys.

#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>

#include <matter.hpp>

#include "sdl.hpp"

namespace {

const char *const HELP = R"(usage: sandbox [SCENE] [--script FILE]

SCENE is a built-in scene or a scene file; with none the world is empty.

Left button    paint; on the palette, choose a substance
Right button   erase
Wheel          change the size of the brush
H, C           put a heater or a cooler under the cursor; X removes them all
Space, .       pause; run one tick
Z              undo: go back to before the last stroke
T              show temperatures
G              switch between the CPU and the GPU
F5, F9         save and load sandbox.matterworld

A script plays the user, a line at a time: press X Y, move X Y, release, key NAME, choose SUBSTANCE, frames N,
count SUBSTANCE, drivers, picture FILE.bmp.
)";

constexpr int SCALE = 3, SWATCH = 24;
constexpr size_t MOST_UNDOS = 32;
const char *const SAVE_FILE = "sandbox.matterworld";

matter::Simulation start(const std::string &scene) {
    if (scene.empty()) return matter::Simulation::create(matter::BakedDatabase::starter(), 320, 200);
    const matter::Texts built_in = matter::Scene::built_in_names();
    const bool is_built_in = std::count(built_in.begin(), built_in.end(), scene) > 0;
    return matter::Simulation::start(is_built_in ? matter::Scene::built_in(scene) : matter::Scene::load(scene));
}

class Sandbox {
public:
    explicit Sandbox(const std::string &scene) : world(start(scene)) {
        if (names == matter::BakedDatabase::starter().names()) renderer.set_library(matter::RenderLibrary::starter());
        view.background = {18, 20, 28, 255};
        SDL_RenderSetLogicalSize(screen.get(), width, height + palette_height);
        SDL_SetRenderDrawBlendMode(screen.get(), SDL_BLENDMODE_BLEND);
    }

    // False when the user has closed the window.
    bool frame(double seconds) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return false;
            try {
                handle(event);
            } catch (const matter::Error &error) {
                std::cerr << error.what() << '\n';
            }
        }
        if (held) stroke_to(cursor);
        if (!paused) world.advance(seconds);
        draw();
        return true;
    }

    SDL_Renderer *canvas() const { return screen.get(); }

    uint64_t count(const std::string &name) const { return world.counts()[database.find(name)]; }

    // What draws the window, and what runs the world.
    std::string drivers() const {
        SDL_RendererInfo info{};
        SDL_GetRendererInfo(screen.get(), &info);
        return info.name + (" " + world.describe_backend());
    }

    SDL_Point swatch_of(const std::string &name) const {
        const SDL_Rect place = swatch(database.find(name));
        return {place.x + SWATCH / 2, place.y + SWATCH / 2};
    }

private:
    void handle(const SDL_Event &event) {
        if (event.type == SDL_MOUSEMOTION) {
            const SDL_Point to{event.motion.x, event.motion.y};
            if (held) stroke_to(to);
            cursor = to;
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            cursor = {event.button.x, event.button.y};
            press(event.button.button == SDL_BUTTON_RIGHT);
        } else if (event.type == SDL_MOUSEBUTTONUP) {
            held.reset();
        } else if (event.type == SDL_MOUSEWHEEL) {
            brush = std::clamp(brush + event.wheel.y, 0, 40);
        } else if (event.type == SDL_KEYDOWN) {
            key(event.key.keysym.sym);
        }
    }

    void press(bool erases) {
        if (cursor.y >= height) {
            const size_t id = size_t((cursor.y - height) / SWATCH * columns + cursor.x / SWATCH + 1);
            if (id < names.size()) chosen = uint16_t(id);
            return;
        }
        if (undos.size() == MOST_UNDOS) undos.erase(undos.begin());
        undos.push_back(world.snapshot());
        held = erases ? uint16_t(MATTER_EMPTY) : chosen;
        stroke_to(cursor);
    }

    void key(SDL_Keycode code) {
        switch (code) {
        case SDLK_SPACE: paused = !paused; break;
        case SDLK_PERIOD: world.step(); break;
        case SDLK_h: add_source(250, MATTER_SOURCE_HEAT_ONLY); break;
        case SDLK_c: add_source(0, MATTER_SOURCE_COOL_ONLY); break;
        case SDLK_x:
            for (uint32_t id : world.source_ids()) world.remove_source(id);
            break;
        case SDLK_z:
            if (undos.empty()) break;
            world.restore(undos.back());
            undos.pop_back();
            break;
        case SDLK_t:
            view.style = view.style == MATTER_STYLE_SHADED ? MATTER_STYLE_TEMPERATURE : MATTER_STYLE_SHADED;
            break;
        case SDLK_g:
            world.set_backend(
                matter::Backend::create(world.info().is_on_gpu ? MATTER_BACKEND_CPU : MATTER_BACKEND_GPU));
            break;
        case SDLK_F5: world.saved_world().save(SAVE_FILE); break;
        case SDLK_F9: load(); break;
        default: break;
        }
    }

    void load() {
        auto loaded = matter::Simulation::start(matter::SavedWorld::load(SAVE_FILE), database);
        if (loaded.info().width != cells.width || loaded.info().height != cells.height) {
            std::cerr << SAVE_FILE << " has another size; start the sandbox with the scene that it was saved from\n";
            return;
        }
        world = std::move(loaded);
    }

    // The window counts rows from the top, and the world from the bottom.
    SDL_Point cell_at(SDL_Point pixel) const { return {pixel.x / scale, (height - 1 - pixel.y) / scale}; }

    void stroke_to(SDL_Point pixel) {
        const SDL_Point from = cell_at(cursor), to = cell_at(pixel);
        MatterPaint paint = matter::paint_line(*held, from.x, from.y, to.x, to.y, uint32_t(brush));
        const uint32_t phase = database.substance_info(*held).phase;
        // What flows looks better poured than stamped.
        if (phase != MATTER_PHASE_SOLID && phase != MATTER_PHASE_NONE) paint.coverage = 0.25;
        world.paint(paint);
    }

    void add_source(int32_t celsius, uint32_t mode) {
        const SDL_Point cell = cell_at(cursor);
        const int radius = 2 * brush + 4;
        MatterThermalSource source = matter::thermal_source(cell.x, cell.y, radius, celsius, 400);
        source.mode = mode;
        world.add_source(source);
    }

    SDL_Rect swatch(uint16_t id) const {
        return {(id - 1) % columns * SWATCH, height + (id - 1) / columns * SWATCH, SWATCH, SWATCH};
    }

    void set_color(MatterColor color) { SDL_SetRenderDrawColor(screen.get(), color.r, color.g, color.b, color.a); }

    void draw_ring(SDL_Point middle, int radius, MatterColor color) {
        SDL_Point points[49];
        for (int index = 0; index < 49; ++index) {
            const double angle = index * M_PI / 24;
            points[index] = {middle.x + int(radius * SDL_cos(angle)), middle.y + int(radius * SDL_sin(angle))};
        }
        set_color(color);
        SDL_RenderDrawLines(screen.get(), points, 49);
    }

    void draw() {
        renderer.update(world, view, pixels);
        for (const MatterRect &rect : renderer.updated_rects()) {
            const SDL_Rect part{rect.x, rect.y, int(rect.width), int(rect.height)};
            SDL_UpdateTexture(texture.get(), &part, &pixels[4 * size_t(rect.y * width + rect.x)], 4 * width);
        }
        set_color({0, 0, 0, 255});
        SDL_RenderClear(screen.get());
        const SDL_Rect whole{0, 0, width, height};
        SDL_RenderCopy(screen.get(), texture.get(), nullptr, &whole);
        for (uint32_t id : world.source_ids()) {
            const MatterThermalSource source = world.source(id);
            const MatterColor hot{255, 90, 40, 200}, cold{90, 200, 255, 200};
            const SDL_Point middle{source.x * scale + scale / 2, height - 1 - source.y * scale - scale / 2};
            draw_ring(middle, int(source.radius) * scale, source.mode == MATTER_SOURCE_COOL_ONLY ? cold : hot);
        }
        if (cursor.y < height) draw_ring(cursor, brush * scale + scale, {255, 255, 255, 120});
        for (size_t id = 1; id < names.size(); ++id) {
            SDL_Rect place = swatch(uint16_t(id));
            set_color(id == chosen ? MatterColor{255, 255, 255, 255} : MatterColor{0, 0, 0, 255});
            SDL_RenderFillRect(screen.get(), &place);
            place = {place.x + 2, place.y + 2, SWATCH - 4, SWATCH - 4};
            MatterColor color = database.substance_info(uint16_t(id)).base_color;
            color.a = 255;
            set_color(color);
            SDL_RenderFillRect(screen.get(), &place);
        }
        std::string title = "Matter: " + names[chosen] + ", " + world.describe_backend();
        if (paused) title += ", paused";
        if (title != SDL_GetWindowTitle(window.get())) SDL_SetWindowTitle(window.get(), title.c_str());
    }

    matter::Simulation world;
    const matter::BakedDatabase database = world.database();
    const matter::Texts names = database.names();
    const MatterSimulationInfo cells = world.info();
    const int scale = std::clamp(int(900 / std::max(cells.height, cells.width * 2 / 3)), 1, SCALE);
    const int width = int(cells.width) * scale, height = int(cells.height) * scale;
    const int columns = std::max(width / SWATCH, 1);
    const int palette_height = (int(names.size()) - 2 + columns) / columns * SWATCH;

    matter::Renderer renderer = matter::Renderer::create();
    MatterView view = matter::view(uint32_t(width), uint32_t(height));
    std::vector<uint8_t> pixels = std::vector<uint8_t>(4 * size_t(width) * size_t(height));
    Sdl<SDL_Window> window = own(SDL_CreateWindow("Matter", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                                  height + palette_height, SDL_WINDOW_RESIZABLE),
                                 SDL_DestroyWindow);
    Sdl<SDL_Renderer> screen = own(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer);
    Sdl<SDL_Texture> texture = own(
        SDL_CreateTexture(screen.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height),
        SDL_DestroyTexture);

    std::vector<matter::Snapshot> undos;
    // What the button that is down paints.
    std::optional<uint16_t> held;
    SDL_Point cursor{0, height};
    uint16_t chosen = names.size() > 1 ? 1 : MATTER_EMPTY;
    int brush = 5;
    bool paused = false;
};

void play(Sandbox &sandbox, const std::string &path) {
    std::ifstream script(path);
    if (!script) throw std::runtime_error("cannot read " + path);
    for (std::string line, verb, word; std::getline(script, line);) {
        std::istringstream words(line);
        SDL_Point at{};
        if (!(words >> verb)) continue;
        if ((verb == "press" || verb == "move") && words >> at.x >> at.y) {
            push_mouse(verb == "press" ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEMOTION, at);
        } else if (verb == "release") {
            push_mouse(SDL_MOUSEBUTTONUP, at);
        } else if (verb == "choose" && words >> word) {
            push_mouse(SDL_MOUSEBUTTONDOWN, sandbox.swatch_of(word));
        } else if (verb == "key" && words >> word) {
            push_key(SDL_KEYDOWN, word);
        } else if (int frames; verb == "frames" && words >> frames) {
            while (frames-- > 0) sandbox.frame(1.0 / 60);
        } else if (verb == "count" && words >> word) {
            std::cout << word << ' ' << sandbox.count(word) << '\n';
        } else if (verb == "drivers") {
            std::cout << sandbox.drivers() << '\n';
        } else if (verb == "picture" && words >> word) {
            save_picture(sandbox.canvas(), word);
        } else {
            throw std::runtime_error(path + ": cannot play \"" + line + "\"; see --help");
        }
    }
}

} // namespace

int main(int count, char **arguments) try {
    std::string scene, script;
    for (int index = 1; index < count; ++index) {
        const std::string argument = arguments[index];
        if (argument == "--script" && index + 1 < count) script = arguments[++index];
        else if (argument[0] != '-') scene = argument;
        else return std::cout << HELP, argument != "--help";
    }
    start_sdl();
    Sandbox sandbox(scene);
    if (!script.empty()) return play(sandbox, script), 0;
    run_frames(sandbox.canvas(), [&](double seconds) { return sandbox.frame(seconds); });
    return 0;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
