#include <iostream>

#include <matter.hpp>

int main() try {
    const auto database = matter::BakedDatabase::starter();
    const uint16_t sand = database.find("sand");
    auto world = matter::Simulation::create(database, 128, 128);
    world.paint(matter::paint_circle(sand, 64, 100, 10));

    auto renderer = matter::Renderer::create();
    std::vector<uint8_t> pixels(256 * 256 * 4);
    for (int frame = 0; frame < 120; ++frame) {
        world.advance(1.0 / 60);
        renderer.update(world, matter::view(256, 256), pixels);
    }

    MatterCell cell[1];
    world.read_cells({64, 0, 1, 1}, cell);
    std::cout << "the floor holds " << database.names()[cell[0].substance] << '\n';
} catch (const matter::Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
