#include "host/sim/worlds.h"

#include "compile/level/collision.h"
#include "compile/level/pack.h"

#define UNIT (1.0F / 256)

static World world_on(LevelSource *source, const char *const *surfaces, Lattice lattice)
{
    float moved;
    GByteArray *bytes = collision_compile(source, surfaces, lattice, 400000, &moved);
    return (World){ source, bytes, { .level = (const DnCollision *)bytes->data } };
}

World world_as_built(const char *path, const Options *options)
{
    g_autoptr(GError) error = NULL;
    LevelSource *source = level_source_load(path, options, &error);
    g_assert_no_error(error);
    g_auto(Packer) packer = packer_make(NULL, level_bounds(source));
    return world_on(source, option_words(options, "surfaces"), packer.lattice);
}

World world_of(LevelSource *source)
{
    static const char *const surfaces[] = { "ice", "hot coals", NULL };
    Box bounds = level_bounds(source);
    Lattice lattice = { .unit = UNIT };
    while (MAX(vec3_length(bounds.min), vec3_length(bounds.max)) > lattice.unit * G_MAXINT16)
        lattice.unit *= 2;
    return world_on(source, surfaces, lattice);
}

void world_clear(World *world)
{
    level_source_free(world->source);
    g_byte_array_unref(world->bytes);
}

World world_sketched(GString *sketch)
{
    g_autoptr(Options) options = sketch_options("scale", "1", "up", "y", NULL);
    return world_of(sketch_load(sketch, options));
}

World cluttered_room(GRand *random)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    Box room = { vec3(-12, 0, -12), vec3(12, 6, 12) };
    sketch_room(sketch, room);
    for (int i = 0; i < 40; i++) {
        Vec3 at = sketch_point_in(random, room);
        sketch_box(
            sketch,
            (Box){ at, vec3_add(at, sketch_point_in(random, (Box){ .max = vec3(2, 2, 2) })) });
        sketch_quad(sketch, sketch_point_in(random, room), vec3_scale(sketch_direction(random), 4),
                    vec3_scale(sketch_direction(random), 3));
    }
    return world_sketched(sketch);
}

DnVec3 clear_point(const World *world, GRand *random, Box box, DnFixed radius)
{
    for (;;) {
        DnVec3 point = to_fixed(sketch_point_in(random, box));
        if (!dn_world_overlap(&world->sim, point, radius, NULL))
            return point;
    }
}
