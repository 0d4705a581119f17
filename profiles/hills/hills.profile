# Checkered hills with grass. Layers are drawn in this order.
version = 1
colours = 63
sky = #60A8F0

[backdrop]
image = far.png
speed = 0.0625

[backdrop]
image = middle.png
speed = 0.1875

[backdrop]
image = near.png
speed = 0.375

[props trees]
image = trees.png
size = 96, 128
on = ground
spacing = 224
chance = 60
clearance = 32
sink = 4

[props flowers]
image = flowers.png
size = 32, 32
spacing = 64
chance = 55
clearance = 16

[props ivy]
image = ivy.png
size = 16, 40
angles = 150 to 210
spacing = 32
chance = 55

[base rock]
image = rock.png
on = ground, platforms

[base cave]
image = cave.png
on = scenery

[panels carvings]
image = carvings.png
size = 32, 32
on = ground
chance = 5

[edge shade]
image = shade.png
angles = right, ceiling

[edge light]
image = light.png
on = ground, platforms
angles = left

[shadow]
of = grass
offset = 0, 6
colour = #282448
opacity = 44

[edge grass]
image = grass.png
angles = floor
follow = shear
outside = 7
left-cap = grass-left.png
right-cap = grass-right.png
overhang = 4

[edge bridge]
image = bridge.png
on = lines
left-cap = bridge-post.png
right-cap = bridge-post.png
