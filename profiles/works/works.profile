# An industrial zone: mesh, shadowed panels and pillars. Layers are drawn in this order.
version = 1
colours = 63
sky = #683070

[backdrop]
image = far.png
speed = 0.0625

[backdrop]
image = middle.png
speed = 0.1875

[backdrop]
image = near.png
speed = 0.375

[props fittings]
image = fittings.png
size = 48, 80
on = ground
angles = -2 to 2
spacing = 112
chance = 65
clearance = 24
sink = 1

[props chains]
image = chains.png
size = 16, 48
angles = 170 to 190
spacing = 64
chance = 50

[base mesh]
image = mesh.png
on = ground, platforms

[base shutter]
image = shutter.png
on = scenery

[shadow]
of = panels
offset = 5, 6
colour = #080C20
opacity = 70

[panels panels]
image = panels.png
size = 64, 64
on = ground
chance = 72
margin = 6

[edge rim]
image = rim.png
outer-corner = rim-outer.png
inner-corner = rim-inner.png

[pillars]
image = pillar.png
on = ground
angles = 75 to 105, -105 to -75
outside = 2
min-length = 64
top = pillar-top.png
bottom = pillar-bottom.png
# Next to a floor, a wall, a ceiling. The deck takes the place of the top 17 pixels.
top-shift = -17, 0, 0
bottom-shift = 2, 0, 0

[shadow]
of = deck
offset = 0, 6
colour = #080C20
opacity = 70

[edge deck]
image = deck.png
on = ground, platforms
angles = floor
left-cap = deck-left.png
right-cap = deck-right.png
overhang = 3

[edge catwalk]
image = catwalk.png
on = lines
left-cap = catwalk-end.png
right-cap = catwalk-end.png
