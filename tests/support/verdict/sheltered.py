"""A map that outlives its function: on some invalid modules, spirv-val ends its process."""

import faulthandler
import os
import pickle
import resource
import traceback


def sheltered_map(function, items):
    """`function` of each item, computed in a child process; None where that process dies."""
    done = 0
    while done < len(items):
        for result in _results_from_a_child(function, items[done:]):
            done += 1
            yield result
        if done < len(items):
            done += 1
            yield None


def _results_from_a_child(function, items):
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        os.close(reading)
        _serve(function, items, writing)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            while pipe.peek(1):
                result, failure = pickle.load(pipe)
                assert not failure, failure
                yield result
    finally:
        os.waitpid(child, 0)


def _serve(function, items, descriptor):
    try:
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        for item in items:
            try:
                answer = function(item), ""
            except Exception:
                answer = None, f"{item}\n{traceback.format_exc()}"
            os.write(descriptor, pickle.dumps(answer))
    finally:
        os._exit(0)
