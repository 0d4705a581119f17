# Cross-compiles the engine, once for release and once for debug games, and the boot ROM.
# There is no link-time optimisation: it would recompile the engine in every game's build.

sh_gcc = find_program(get_option('sh_gcc'))
sh_ar = find_program('sh-elf-ar')
sh_objcopy = find_program('sh-elf-objcopy')
ccache = find_program('ccache', required: false)
launcher = ccache.found() ? [ccache] : []

sh_cc1 = run_command(sh_gcc, '-print-prog-name=cc1', check: true).stdout().strip()
sh_version = run_command(sh_gcc, '-dumpversion', check: true).stdout()
sh_flags = [
  import('fs').read('cflags').split(), sh_version.startswith('12') ? ['-Werror'] : [],
  '-I@SOURCE_ROOT@', '-I@SOURCE_ROOT@/engine', '-I@SOURCE_ROOT@/engine/include',
  '-I@SOURCE_ROOT@/engine/libc/include',
  # No path of this checkout reaches a game, and ccache can share objects between checkouts.
  '-ffile-prefix-map=@SOURCE_ROOT@/=',
  '-fdebug-prefix-map=@0@=.'.format(meson.project_build_root()),
]

objects = {}
foreach variant, job : {
  'release': [sources['engine'], []],
  'debug': [sources['engine'], ['-DDN_DEBUG=1']],
  'bootrom': [sources['bootrom'], []],
}
  list = []
  foreach source : job[0]
    object = '@0@_@1@.o'.format(variant, source.underscorify())
    # With built-ins, memcpy could compile to a call to itself.
    extra = source.startswith('engine/libc/') ? ['-fno-builtin'] : []
    list += custom_target(object, output: object, depfile: object + '.d',
      depend_files: [root / source, sh_cc1],
      command: [launcher, sh_gcc, sh_flags, job[1], extra, '-MD', '-MF', '@DEPFILE@', '-c',
        '@SOURCE_ROOT@/' + source, '-o', '@OUTPUT@'])
  endforeach
  objects += { variant: list }
endforeach

console_targets = []
foreach variant : ['release', 'debug']
  # Made afresh, so that the objects of deleted sources leave it.
  console_targets += custom_target(output: variant + '.a',
    command: ['sh', '-c', 'rm -f "$2" && "$0" "$@"', sh_ar, 'rcsD', '@OUTPUT@', objects[variant]])
endforeach

if sources['bootrom'].length() > 0
  boot_elf = custom_target(output: 'boot.elf', input: root / 'bootrom/link.ld',
    command: [sh_gcc, sh_flags, '-nostdlib', '-T', '@INPUT@', '-Wl,--gc-sections',
      objects['bootrom'], console_targets[0], '-lgcc', '-o', '@OUTPUT@'])
  console_targets += custom_target(output: 'boot.bin', input: boot_elf,
    command: [sh_objcopy, '-O', 'binary', '--pad-to', '0x80000', '@INPUT@', '@OUTPUT@'])
endif
