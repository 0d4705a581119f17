project('dione', 'c', version: '0.1.0', license: 'MIT',
  default_options: ['c_std=gnu11', 'warning_level=2', 'werror=true', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
# Fused multiply-adds would make a disc depend on the machine that built it.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')

libraries = [
  dependency('gio-unix-2.0', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('assimp', include_type: 'system'),
  dependency('jansson'),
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
  cc.find_library('embree3'),
  cc.find_library('m'),
]
includes = include_directories('.', 'tools', 'engine/include')
list_sources = find_program('scripts/sources')

tool_sources = []
cli_sources = []
foreach source : run_command(list_sources, 'tools', check: true).stdout().split()
  if source.startswith('tools/cli/')
    cli_sources += source
  else
    tool_sources += source
  endif
endforeach

tools = static_library('tools', tool_sources, include_directories: includes, dependencies: libraries)
if cli_sources.length() > 0
  executable('dione', cli_sources, link_with: tools, include_directories: includes,
    dependencies: libraries)
endif

foreach source : run_command(list_sources, 'tests/host', check: true).stdout().split()
  name = source.underscorify()
  test(name, executable(name, source, link_with: tools, include_directories: includes,
    dependencies: libraries, build_by_default: false))
endforeach
