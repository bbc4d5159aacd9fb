"""A loaded program serves a child, whatever its parent's threads were doing at the fork."""

import subprocess
import sys

SCRIPT = '''
import os, signal, threading
import numpy as np
import spvdialect

op = spvdialect.parse("""
memref.global @calls : memref<i32> = dense<0>
func.func @main(%a: memref<?xf32>, %s: f32) {
  %c1 = arith.constant 1 : index
  %calls = memref.get_global @calls : memref<i32>
  %one = arith.constant 1 : i32
  memref.store %one, %calls[] : memref<i32>
  gpu.launch blocks(%i, %j, %k) in (%x = %c1, %y = %c1, %z = %c1)
      threads(%l, %m, %n) in (%u = %c1, %v = %c1, %w = %c1) {
    memref.store %s, %a[%i] : memref<?xf32>
    gpu.terminator
  }
  return
}""")
program, is_over = spvdialect.load(op), False

def launch(program):
    a = np.zeros(64, np.float32)
    program([a], 64, push_constants=[2])
    assert (a == 2).all()

def call():
    a = np.zeros(1, np.float32)
    program.call("main", a, 3)
    assert a[0] == 3

def repeat(work):
    while not is_over:
        work()

works = [lambda: launch(program), lambda: launch(spvdialect.load(op)), call]
launch(program)
threads = [threading.Thread(target=repeat, args=[work]) for work in works]
for thread in threads:
    thread.start()
statuses = []
for _ in range(2):
    if not (child := os.fork()):
        signal.alarm(60)
        for work in works:
            work()
        os._exit(0)
    statuses.append(os.waitpid(child, 0)[1])
is_over = True
for thread in threads:
    thread.join()
print(statuses)
'''


def test_a_child_launches_calls_and_loads():
    words = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", SCRIPT]
    done = subprocess.run(words, capture_output=True, text=True, timeout=200, check=False)
    assert (done.stdout, done.stderr) == ("[0, 0]\n", "")
