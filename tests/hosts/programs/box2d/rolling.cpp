// Sends a ball and a crate over several chunks of ground in Box2D. For each it prints how many cells it has gone, and
// its greatest loss of speed in one step, in cells a second. Then it digs a pit under one, and prints its drop.

#include <algorithm>
#include <cstdio>

#include "ground.hpp"

namespace {

constexpr float CELL = METRES_A_CELL;

struct Course {
    explicit Course(int32_t drop) {
        const uint16_t rock = world.database().find("rock");
        world.paint(matter::paint_line(rock, 0, 30 + drop, 640, 30, 20));
        ground.update(world, physics);
    }

    b2Body *add(const b2Shape &shape, b2Vec2 cells, float speed) {
        b2BodyDef moving;
        moving.type = b2_dynamicBody, moving.position = CELL * cells, moving.linearVelocity = {CELL * speed, 0};
        b2Body *body = physics.CreateBody(&moving);
        body->CreateFixture(&shape, 1)->SetFriction(shape.GetType() == b2Shape::e_circle ? 1 : 0);
        return body;
    }

    void run(int steps) {
        while (steps-- > 0) physics.Step(1.0f / 60, 8, 3);
    }

    matter::Simulation world = matter::Simulation::create(matter::BakedDatabase::starter(), 640, 256);
    b2World physics{{0, -10}};
    Ground ground;
};

void send(const b2Shape &shape, int32_t drop, float speed, int steps) {
    Course course(drop);
    b2Body *body = course.add(shape, {10, float(57 + drop)}, speed);
    course.run(90);
    float worst = 0;
    while (steps-- > 0) {
        const float before = body->GetLinearVelocity().Length();
        course.run(1);
        worst = std::max(worst, before - body->GetLinearVelocity().Length());
    }
    std::printf("%.0f %.2f\n", body->GetPosition().x / CELL, worst / CELL);
}

} // namespace

int main() {
    b2CircleShape ball;
    b2PolygonShape crate;
    ball.m_radius = 5 * CELL;
    crate.SetAsBox(5 * CELL, 5 * CELL);
    send(ball, 0, 90, 360);
    send(crate, 0, 60, 360);
    send(ball, 160, 0, 370);

    Course course(0);
    b2Body *body = course.add(ball, {128, 57}, 0);
    course.run(300);
    const float before = body->GetPosition().y;
    course.world.edit(matter::paint_rect(MATTER_EMPTY, {108, 31, 40, 40}), matter::Filter::ground());
    course.ground.update(course.world, course.physics);
    course.run(300);
    std::printf("%.1f\n", (before - body->GetPosition().y) / CELL);
}
