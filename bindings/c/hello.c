#include <stdio.h>
#include <stdlib.h>

#include <matter.h>

static void check(MatterStatus status) {
    if (status == MATTER_OK) return;
    fprintf(stderr, "%s\n", matter_last_error());
    exit(1);
}

int main(void) {
    MatterBakedDatabase database;
    MatterSimulation world;
    check(matter_baked_starter(&database));
    check(matter_simulation_create(database, 128, 128, 1, NULL, &world));

    MatterPaint paint;
    check(matter_paint_defaults(&paint, sizeof paint));
    check(matter_baked_find(database, "sand", &paint.substance));
    paint.shape = MATTER_SHAPE_CIRCLE, paint.x = 64, paint.y = 100, paint.radius = 10;
    check(matter_simulation_paint(world, &paint));
    check(matter_simulation_step(world, 120));

    MatterCell cell;
    check(matter_simulation_read_cells(world, (MatterRect){64, 0, 1, 1}, &cell, 1, 0));
    printf("the floor holds %s\n", cell.substance == paint.substance ? "sand" : "nothing");

    matter_destroy(database.id);
    matter_destroy(world.id);
    return 0;
}
