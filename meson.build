project('dione', 'c', version: '0.1.0', license: 'MIT', meson_version: '>=1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized', 'b_staticpic=false'])

root = meson.project_source_root()
cc = meson.get_compiler('c')

# Warnings stop the build only with the compiler that we test: a newer one's must not stop users.
tested_compiler = cc.get_id() == 'gcc' and cc.version().startswith('12.')
strict = tested_compiler ? ['-Werror'] : []

add_project_arguments(strict, '-D_GNU_SOURCE',
  # Fused multiply-adds would make a disc depend on the machine that built it.
  '-ffp-contract=off', '-fno-math-errno',
  # Lets ccache share objects between checkouts.
  '-fdebug-prefix-map=@0@=build'.format(meson.project_build_root()),
  language: 'c')

embree = cc.find_library('embree4', required: false)
libraries = [
  dependency('gio-unix-2.0', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('assimp', include_type: 'system'),
  dependency('jansson'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libzstd'),
  dependency('geos'),
  dependency('cairo', include_type: 'system'),
  dependency('librsvg-2.0', include_type: 'system'),
  cc.find_library('potrace'),
  dependency('imagequant'),
  dependency('libisofs-1'),
  dependency('liblz4'),
  dependency('libdw'),
  dependency('lzo2'),
  dependency('zlib'),
  dependency('sdl2', include_type: 'system'),
  dependency('sndfile'),
  dependency('soxr'),
  dependency('fluidsynth', include_type: 'system'),
  dependency('libopenmpt'),
  cc.find_library('meshoptimizer'),
  embree.found() ? embree : cc.find_library('embree3'),
  cc.find_library('m'),
]
includes = include_directories('.', 'tools', 'engine/include', 'engine')

# Sources are found by folder; the Makefile reconfigures when the list changes.
sources = {}
foreach group : ['tools', 'cli', 'window', 'engine', 'portable', 'bootrom', 'support', 'host',
    'console']
  sources += { group: run_command('scripts/sources', group, check: true).stdout().split() }
endforeach

# A program takes only the files that it calls, so the engine's may name what a PC lacks.
tools = static_library('tools', sources['tools'], sources['portable'],
  include_directories: includes, dependencies: libraries)
dione = executable('dione', sources['cli'], link_with: tools, include_directories: includes,
  dependencies: libraries, c_args: '-DDIONE_VERSION="@0@"'.format(meson.project_version()))
# The editor is a program of its own, so that the other commands never load GTK.
studio = executable('dione-studio', sources['window'], link_with: tools,
  include_directories: includes, dependencies: [libraries, dependency('gtk4', include_type: 'system')])

subdir('engine')
subdir('sms')
alias_target('product', dione, studio, console_targets)

# Each test_*.c is a program, which scripts/test builds and runs. Host tests get their own copy of
# the tools and of the engine's portable parts, under sanitizers.
test_includes = [includes, include_directories('tests')]
sanitize = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
checked_flags = [sanitize, '-O1', '-DDN_DEBUG=1']
checked = static_library('checked', sources['tools'], sources['portable'], sources['support'],
  include_directories: test_includes, dependencies: libraries, c_args: checked_flags)
support = static_library('support', sources['support'], include_directories: test_includes,
  dependencies: libraries)

foreach source : sources['host']
  executable(source.substring(0, -2).underscorify(), source, link_with: checked,
    include_directories: test_includes, dependencies: libraries, c_args: checked_flags,
    link_args: sanitize)
endforeach
foreach source : sources['console']
  executable(source.substring(0, -2).underscorify(), source, link_with: [support, tools],
    include_directories: test_includes, dependencies: libraries)
endforeach
