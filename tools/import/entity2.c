#include "import/entity2.h"

static void entity2_clear(void *pointer)
{
    Entity2 *entity = pointer;
    g_free(entity->type);
    g_free(entity->name);
    g_free(entity->layer);
    g_clear_pointer(&entity->points, g_array_unref);
    json_decref(entity->properties);
}

GArray *entity2_array_new(void)
{
    GArray *entities = g_array_new(FALSE, TRUE, sizeof(Entity2));
    g_array_set_clear_func(entities, entity2_clear);
    return entities;
}
