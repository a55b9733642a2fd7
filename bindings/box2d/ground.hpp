// Keeps Box2D 2.4's ground equal to that of a simulation.

#pragma once

#include <map>

#include <box2d/box2d.h>
#include <matter.hpp>

constexpr float METRES_A_CELL = 0.1f;

inline b2Vec2 metres(MatterVec2 place) { return METRES_A_CELL * b2Vec2(place.x, place.y); }
inline MatterVec2 cells(b2Vec2 place) { return {place.x / METRES_A_CELL, place.y / METRES_A_CELL}; }

class Ground {
public:
    void update(const matter::Simulation &world, b2World &physics) {
        colliders.update(world, filter);
        for (uint32_t chunk : colliders.changed()) {
            b2Body *&body = bodies[chunk];
            if (body) physics.DestroyBody(body); // This wakes what rested on it.
            const b2BodyDef still;
            body = physics.CreateBody(&still);
            std::vector<b2Vec2> points;
            for (MatterVec2 point : colliders.points(chunk)) points.push_back(metres(point));
            for (const MatterChain &chain : colliders.chains(chunk)) {
                const b2Vec2 *first = &points[chain.first];
                b2ChainShape shape;
                if (chain.is_loop) shape.CreateLoop(first, int(chain.count));
                else shape.CreateChain(first, int(chain.count), metres(chain.before), metres(chain.after));
                body->CreateFixture(&shape, 0);
            }
        }
    }

private:
    matter::Filter filter = matter::Filter::ground();
    matter::Colliders colliders = matter::Colliders::create();
    std::map<uint32_t, b2Body *> bodies;
};
