# A forest, overgrown with leaves. Layers are drawn in this order.
version = 1
colours = 63
sky = #60A080

[backdrop]
image = far.png
speed = 0.0625

[backdrop]
image = middle.png
speed = 0.1875

[backdrop]
image = near.png
speed = 0.375

[props undergrowth]
image = undergrowth.png
size = 48, 48
angles = -25 to 25
spacing = 80
chance = 65
clearance = 16

[props vines]
image = vines.png
size = 16, 64
angles = 145 to 215
spacing = 32
chance = 60

[base earth]
image = earth.png
on = ground, platforms

[base hollow]
image = hollow.png
on = scenery

[edge shade]
image = shade.png
angles = wall, ceiling

[panels deep]
image = leaves-deep.png
size = 64, 64
offset = 32, 32
chance = 70
seed = 1

[shadow]
of = leaves
offset = 3, 6
colour = #181020

[panels leaves]
image = leaves.png
size = 64, 64
on = ground, platforms
chance = 62

[pillars trunks]
image = trunk.png
on = ground
angles = 75 to 105, -105 to -75
outside = 3
min-length = 64
top = trunk-top.png
bottom = trunk-bottom.png
top-shift = -8, 0, 0
bottom-shift = 2, 0, 0

[shadow]
of = moss
offset = 0, 6
colour = #181020

[edge moss]
image = moss.png
angles = floor
follow = shear
outside = 5
left-cap = moss-left.png
right-cap = moss-right.png
overhang = 5

[edge bough]
image = bough.png
on = lines
outside = 2
left-cap = bough-left.png
right-cap = bough-right.png
