// Lifts what has lost its support, and keeps a body of Box2D for each piece while it falls, burns and breaks.

#pragma once

#include <algorithm>

#include "twin.hpp"

inline void add_box(b2Body *body, MatterVec2 middle, MatterVec2 half_size, float density) {
    b2PolygonShape shape;
    shape.SetAsBox(metres(half_size).x, metres(half_size).y, metres(middle), 0);
    body->CreateFixture(&shape, density)->SetFriction(0.6f);
}

class Debris {
public:
    // How many cells have come loose, how many of those were on fire, and how many pieces have broken off.
    uint64_t fallen = 0, fallen_burning = 0, broken_off = 0;

    Debris(matter::Filter falling, uint32_t own_layers) : falls(std::move(falling)), layers(own_layers) {}

    size_t size() const { return pieces.size(); }

    // Call it before each step of the cells. A piece that has come to rest is ground again.
    void couple(matter::Simulation &world, b2World &physics, const matter::Filter &liquids) {
        for (auto next = pieces.begin(); next != pieces.end();) {
            Piece &piece = next->second;
            const float wet = piece.twin.couple(world, liquids);
            const b2Body &body = *piece.twin.body;
            const bool is_still = body.GetLinearVelocity().Length() < 0.3f && std::abs(body.GetAngularVelocity()) < 0.05f;
            // Liquid holds up no ground, so a piece stays a body while water bears most of its weight.
            const bool floats = 1000 * wet > 0.7f * body.GetFixtureList()->GetDensity();
            piece.still_for = is_still && !floats ? piece.still_for + 1 : 0;
            if (piece.still_for < 20) {
                ++next;
                continue;
            }
            world.stamp_body(piece.twin.id);
            physics.DestroyBody(piece.twin.body);
            next = pieces.erase(next);
        }
    }

    // Call it after each step of the cells, and before the ground is updated.
    void update(matter::Simulation &world, b2World &physics) {
        for (const MatterIsland &island : supports.update(world, falls, holds)) {
            world.set_body_options(world.lift(falls, island.x, island.y, layers), OPTIONS);
        }
        const std::vector<MatterLiftedBody> bodies = world.lifted_bodies();
        for (const MatterLiftedBody &lifted : bodies) {
            if (!pieces.count(lifted.body_id)) add(world, physics, lifted);
        }
        for (const MatterLiftedBody &lifted : bodies) {
            Piece &piece = pieces.at(lifted.body_id);
            if (lifted.cells == 0) {
                world.remove_body(lifted.body_id);
                physics.DestroyBody(piece.twin.body);
                pieces.erase(lifted.body_id);
            } else if (!piece.twin.body->GetFixtureList() || piece.shape != lifted.shape) {
                reshape(world, piece, lifted);
            }
        }
    }

private:
    static constexpr uint32_t OPTIONS = MATTER_BODY_STAYS_LOOSE | MATTER_BODY_STOPS_RAYS;

    struct Piece {
        Twin twin;
        uint64_t shape;
        int still_for;
    };

    void add(const matter::Simulation &world, b2World &physics, const MatterLiftedBody &lifted) {
        const MatterPose pose = world.body_pose(lifted.body_id);
        b2BodyDef definition;
        definition.type = b2_dynamicBody, definition.position = metres(pose.position), definition.angle = pose.angle;
        if (const auto parent = pieces.find(uint32_t(lifted.parent)); parent != pieces.end()) {
            definition.linearVelocity = parent->second.twin.body->GetLinearVelocityFromWorldPoint(definition.position);
            definition.angularVelocity = parent->second.twin.body->GetAngularVelocity();
            broken_off += 1;
        } else {
            fallen += lifted.cells, fallen_burning += lifted.burning;
        }
        pieces.emplace(lifted.body_id, Piece{{physics.CreateBody(&definition), lifted.body_id}, 0, 0});
    }

    // A box for each run of cells in a row, since Box2D's polygons must be convex.
    static void reshape(const matter::Simulation &world, Piece &piece, const MatterLiftedBody &lifted) {
        b2Body &body = *piece.twin.body;
        while (body.GetFixtureList()) body.DestroyFixture(body.GetFixtureList());
        const std::vector<MatterLiftedCell> cells = world.lifted_cells(lifted.body_id);
        for (size_t first = 0, end = 1; first < cells.size(); first = end++) {
            const int32_t left = cells[first].x, row = cells[first].y;
            while (end < cells.size() && cells[end].y == row && cells[end].x == cells[end - 1].x + 1) ++end;
            const float half = float(end - first) / 2;
            add_box(&body, {float(left) + half - 0.5f, float(row)}, {half, 0.5f}, lifted.mass / float(lifted.cells));
        }
        piece.shape = lifted.shape;
    }

    const matter::Filter falls, holds = matter::Filter::ground();
    const uint32_t layers;
    matter::Supports supports = matter::Supports::create();
    std::map<uint32_t, Piece> pieces;
};
