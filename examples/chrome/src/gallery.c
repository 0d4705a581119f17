#include "gallery.h"

#include "assets.h"

const Room rooms[] = {
    {
        .scene = SCENE_MIRROR,
        .title = "ENVIRONMENT MAPPING",
        .seconds = 32,
        .exhibits = {
            { ASSET_MIRROR_VASE, "A 32x32 picture in colour RAM" },
            { ASSET_MIRROR_KNIGHT, "It follows animated normals", .sways = true },
            { ASSET_MIRROR_SHIELD, "Chrome round an ordinary texture", .sways = true },
            { ASSET_MIRROR_SWORD, "Only the blade reflects" },
        },
    },
    {
        .scene = SCENE_SMALL,
        .title = "SMALLER MAPS",
        .seconds = 16,
        .exhibits = {
            { ASSET_GOLD_VASE, "Gold, 32x16" },
            { ASSET_COPPER_SHIELD, "Copper, 32x8", .sways = true },
            { ASSET_GOLD_KNIGHT, "The vase's map, shared", .sways = true },
            { ASSET_JADE_SWORD, "Jade, 32x8" },
        },
    },
    {
        .scene = SCENE_STREAMED,
        .title = "STREAMED REFLECTION",
        .seconds = 12,
        .exhibits = {
            { ASSET_STREAMED_SHIELD, "A window on a 256x128 picture", .sways = true },
            { ASSET_STREAMED_VASE, "It slides as the camera turns" },
            { ASSET_STREAMED_KNIGHT, "All three share it", .sways = true },
        },
        .reflection = ASSET_SURROUNDINGS,
    },
    {
        .scene = SCENE_METAL,
        .title = "METAL RAMPS",
        .seconds = 16,
        .exhibits = {
            { ASSET_BUMPY_SHIELD, "A texture becomes relief", .sways = true },
            { ASSET_LIT_VASE, "Lit in real time" },
            { ASSET_BANKED_KNIGHT, "Green Gouraud swaps the bank", .banks = 4, .sways = true },
            { ASSET_FIXED_SWORD, "Fixed highlights" },
        },
    },
    {
        .scene = SCENE_BLEND,
        .title = "BACKGROUND BLENDING",
        .seconds = 12,
        .exhibits = {
            { ASSET_GHOST_KNIGHT, "Blue Gouraud varies the blend", .sways = true },
            { ASSET_TINTED_SHIELD, "A low blend tints the metal", .sways = true },
            { ASSET_GLASS_VASE, "A higher one makes glass" },
        },
    },
    {
        .scene = SCENE_UV,
        .title = "TRUE UV TRIANGLES",
        .seconds = 8,
        .exhibits = {
            { ASSET_MAPPED_DIE, "Its own UVs, through the palette" },
            { ASSET_PLAIN_DIE, "Ordinary textures, to compare" },
        },
    },
};

const int room_count = DN_COUNT_OF(rooms);
