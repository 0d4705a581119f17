#include "compile/texture/show.h"

void show_indices(AssetBuild *build, const Palette *palette, const guint8 *indices, int width,
                  int height)
{
    g_autoptr(Image) picture = image_new(width, height);
    for (int i = 0; i < width * height; i++) {
        picture->pixels[i] = palette->colours[indices[i]];
        picture->pixels[i].a = palette->cut_out && indices[i] == 0 ? 0 : 255;
    }
    asset_show(build, picture);
}

void show_textures(AssetBuild *build, const TextureSet *set)
{
    for (guint i = 0; i < set->texture_count; i++) {
        const Texture *texture = &set->textures[i];
        show_indices(build, &set->palettes[texture->palette], texture->indices, texture->width,
                     texture->height);
    }
}
