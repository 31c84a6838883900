project('firmware', 'c', default_options: ['c_std=gnu11'])
static_library('firmware', 'src/motor.c', include_directories: 'include',
    c_args: ['-DBOARD="rev b"', '-DAXES=3'])
