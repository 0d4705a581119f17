# Compiles the Master System and Game Gear runtime. One library serves every kind of ROM.

sdcc = find_program('sdcc')
sdas = find_program('sdasz80')
sms_flags = [import('fs').read('cflags').split(), '--max-allocs-per-node', '10000',
  '-I@SOURCE_ROOT@', '-I@SOURCE_ROOT@/sms/include']

sms_objects = []
foreach source : run_command(root / 'scripts/sources', 'sms', check: true).stdout().split()
  object = import('fs').stem(source) + '.rel'
  if source.endswith('.c')
    sms_objects += custom_target(input: root / source, output: object, depfile: object + '.d',
      command: [sdcc, sms_flags, '-Wp-MD,@DEPFILE@,-MT,@OUTPUT@', '-c', '@INPUT@', '-o', '@OUTPUT@'])
  else
    target = custom_target(input: root / source, output: object,
      command: [sdas, '-o', '@OUTPUT@', '@INPUT@'])
    if object == 'crt0.rel'
      console_targets += target
    else
      sms_objects += target
    endif
  endif
endforeach

console_targets += custom_target(output: 'sms.lib',
  command: ['sh', '-c', 'rm -f "$2" && "$0" "$@"', find_program('sdar'), 'rcsD', '@OUTPUT@',
    sms_objects])
