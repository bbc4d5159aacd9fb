; The threads that share a launch. They hold no Python object, and never take the GIL.
;
; A crew serves one launch at a time. Each of its seats has at most one thread, which spins for a
; moment after a launch, then sleeps, and then ends: an idle process has none.
; `$$NAME` is the position of a field in the launch's `State`.

; Each part that several threads write has a cache line of its own.
%Seat = type { i32, ptr, ptr, i64, [32 x i8] }    ; status, lock to sleep on, crew, number
%Crew = type {
  ptr, ptr, i64, [40 x i8],    ; state, lock that says "done", whether the caller must take it
  i64, [56 x i8],              ; 4: the next strip to claim
  i64, [56 x i8],              ; 6: seats that are called or at work, and the caller
  [0 x %Seat]
}

declare ptr @PyThread_allocate_lock()
declare i32 @PyThread_acquire_lock_timed(ptr, i64, i32)
declare void @PyThread_release_lock(ptr)
declare void @yield()
declare i64 @llvm.readcyclecounter()
declare i64 @llvm.umin.i64(i64, i64)

; Starts a launch and stays with it for a moment. Gives 1 if it is over, 0 if not, and -1 if no
; thread could be started.
define i32 @launch(ptr %crew, ptr %state) {
  %next = getelementptr %Crew, ptr %crew, i32 0, i32 4
  %busy = getelementptr %Crew, ptr %crew, i32 0, i32 6
  store ptr %state, ptr %crew
  store i64 0, ptr %next
  store i64 1, ptr %busy
  %workers = call i64 @field(ptr %state, i32 $WORKERS)
  %caller_works = call i64 @field(ptr %state, i32 $CALLER_WORKS)
  %takes_part = trunc i64 %caller_works to i1
  br i1 %takes_part, label %take_part, label %hand_over
take_part:
  call void @call_seats(ptr %crew, i64 0, i64 %workers)
  call void @work(ptr %crew, i64 %workers)
  call void @recall(ptr %crew)
  br label %linger
hand_over:    ; One thread is enough for a small launch, and waking more would slow it.
  call void @call_seats(ptr %crew, i64 0, i64 1)
  %is_small = call i1 @linger(ptr %busy, i64 $FEW_SPINS)
  br i1 %is_small, label %over, label %widen
widen:
  call void @call_seats(ptr %crew, i64 1, i64 %workers)
  br label %linger
linger:
  %is_soon = call i1 @linger(ptr %busy, i64 $SPINS)
  br i1 %is_soon, label %over, label %leave
leave:
  %done = getelementptr %Crew, ptr %crew, i32 0, i32 1
  call void @ensure_lock(ptr %done)
  %before = atomicrmw sub ptr %busy, i64 1 acq_rel
  %is_last = icmp eq i64 %before, 1
  br i1 %is_last, label %over, label %later
later:
  %must_wait = getelementptr %Crew, ptr %crew, i32 0, i32 2
  store i64 1, ptr %must_wait
  ret i32 0
over:
  %claimed = load i64, ptr %next
  %has_run = icmp ne i64 %claimed, 0
  %outcome = select i1 %has_run, i32 1, i32 -1
  ret i32 %outcome
}

; Gives 1 if the launch is over within that many microseconds; -1 stands for no limit.
define i32 @wait(ptr %crew, i64 %patience) {
  %must_wait = getelementptr %Crew, ptr %crew, i32 0, i32 2
  %is_owed = load i1, ptr %must_wait
  br i1 %is_owed, label %sleep, label %over
sleep:
  %done = getelementptr %Crew, ptr %crew, i32 0, i32 1
  %is_woken = call i1 @acquire(ptr %done, i64 %patience)
  br i1 %is_woken, label %over, label %not_yet
not_yet:
  ret i32 0
over:
  store i64 0, ptr %must_wait
  ret i32 1
}

; On a busy core each spin gives away a whole slice of time, so the clock sets a limit too.
define internal i1 @linger(ptr %busy, i64 %spins) {
entry:
  %start = call i64 @llvm.readcyclecounter()
  %allowed = mul i64 %spins, $TICKS_PER_SPIN
  br label %look
look:
  %spin = phi i64 [0, %entry], [%next_spin, %pause]
  %count = load atomic i64, ptr %busy acquire, align 8
  %is_alone = icmp eq i64 %count, 1
  %now = call i64 @llvm.readcyclecounter()
  %ticks = sub i64 %now, %start
  %is_late = icmp ugt i64 %ticks, %allowed
  %is_tired = icmp eq i64 %spin, %spins
  %gives_up = or i1 %is_late, %is_tired
  %ends = or i1 %is_alone, %gives_up
  br i1 %ends, label %end, label %pause
pause:
  call void @yield()
  %next_spin = add i64 %spin, 1
  br label %look
end:
  ret i1 %is_alone
}

define internal void @call_seats(ptr %crew, i64 %first, i64 %end) {
entry:
  %busy = getelementptr %Crew, ptr %crew, i32 0, i32 6
  br label %look
look:
  %number = phi i64 [%first, %entry], [%following, %called]
  %is_wanted = icmp ult i64 %number, %end
  br i1 %is_wanted, label %call, label %all_called
call:
  %seat = getelementptr %Crew, ptr %crew, i32 0, i32 8, i64 %number
  %alarm = getelementptr %Seat, ptr %seat, i32 0, i32 1
  atomicrmw add ptr %busy, i64 1 acq_rel
  %was = atomicrmw xchg ptr %seat, i32 $CALLED acq_rel
  switch i32 %was, label %called [i32 $ASLEEP, label %wake  i32 $EMPTY, label %hire]
wake:
  call void @release(ptr %alarm)
  br label %called
hire:
  call void @ensure_lock(ptr %alarm)
  %seat_crew = getelementptr %Seat, ptr %seat, i32 0, i32 2
  %seat_number = getelementptr %Seat, ptr %seat, i32 0, i32 3
  store ptr %crew, ptr %seat_crew
  store i64 %number, ptr %seat_number
  %is_hired = call i1 @start_thread(ptr %seat)
  br i1 %is_hired, label %called, label %refused
refused:
  %at_refusal = atomicrmw xchg ptr %seat, i32 $EMPTY acq_rel
  %is_counted = icmp eq i32 %at_refusal, $CALLED
  %count = zext i1 %is_counted to i64
  atomicrmw sub ptr %busy, i64 %count acq_rel
  br label %called
called:
  %following = add i64 %number, 1
  br label %look
all_called:
  ret void
}

; When all strips are claimed, nobody need wait for a thread that has not come yet.
define internal void @recall(ptr %crew) {
entry:
  %state = load ptr, ptr %crew
  %workers = call i64 @field(ptr %state, i32 $WORKERS)
  %busy = getelementptr %Crew, ptr %crew, i32 0, i32 6
  br label %look
look:
  %number = phi i64 [0, %entry], [%following, %next]
  %is_wanted = icmp ult i64 %number, %workers
  br i1 %is_wanted, label %try, label %end
try:
  %seat = getelementptr %Crew, ptr %crew, i32 0, i32 8, i64 %number
  %is_recalled = call i1 @change(ptr %seat, i32 $CALLED, i32 $IDLE)
  br i1 %is_recalled, label %recalled, label %next
recalled:
  atomicrmw sub ptr %busy, i64 1 acq_rel
  br label %next
next:
  %following = add i64 %number, 1
  br label %look
end:
  ret void
}

; A thread's whole life.
define internal ptr @serve(ptr %seat) {
entry:
  %alarm = getelementptr %Seat, ptr %seat, i32 0, i32 1
  %seat_crew = getelementptr %Seat, ptr %seat, i32 0, i32 2
  %seat_number = getelementptr %Seat, ptr %seat, i32 0, i32 3
  %crew = load ptr, ptr %seat_crew
  %number = load i64, ptr %seat_number
  %done = getelementptr %Crew, ptr %crew, i32 0, i32 1
  %busy = getelementptr %Crew, ptr %crew, i32 0, i32 6
  br label %idle
idle:
  br label %look
look:
  %spin = phi i32 [0, %idle], [%next_spin, %pause]
  %is_called = call i1 @change(ptr %seat, i32 $CALLED, i32 $WORKING)
  br i1 %is_called, label %work, label %pause
pause:
  call void @yield()
  %next_spin = add i32 %spin, 1
  %is_tired = icmp eq i32 %next_spin, $SPINS
  br i1 %is_tired, label %lie_down, label %look
lie_down:
  %may_sleep = call i1 @change(ptr %seat, i32 $IDLE, i32 $ASLEEP)
  br i1 %may_sleep, label %sleep, label %idle
sleep:
  %is_woken = call i1 @acquire(ptr %alarm, i64 $SLEEP)
  br i1 %is_woken, label %idle, label %retire
retire:
  %may_go = call i1 @change(ptr %seat, i32 $ASLEEP, i32 $EMPTY)
  br i1 %may_go, label %end, label %just_called
just_called:
  call i1 @acquire(ptr %alarm, i64 -1)
  br label %idle
work:
  call void @work(ptr %crew, i64 %number)
  call void @recall(ptr %crew)
  store atomic i32 $IDLE, ptr %seat release, align 4
  %before = atomicrmw sub ptr %busy, i64 1 acq_rel
  %is_last = icmp eq i64 %before, 1
  br i1 %is_last, label %report, label %idle
report:
  call void @release(ptr %done)
  br label %idle
end:
  ret ptr null
}

; Claims strips in order until none is left, so a workgroup may wait for an earlier one.
define internal void @work(ptr %crew, i64 %number) {
entry:
  %state = load ptr, ptr %crew
  %next = getelementptr %Crew, ptr %crew, i32 0, i32 4
  %stop = getelementptr i64, ptr %state, i32 $STOP
  %strips = call i64 @field(ptr %state, i32 $STRIPS)
  %per_row = call i64 @field(ptr %state, i32 $STRIPS_PER_ROW)
  %per_plane = call i64 @field(ptr %state, i32 $ROWS_PER_PLANE)
  %per_claim = call i64 @field(ptr %state, i32 $STRIPS_PER_CLAIM)
  %all_scratch = call i64 @field(ptr %state, i32 $SCRATCH)
  %scratch_bytes = call i64 @field(ptr %state, i32 $SCRATCH_BYTES)
  %skipped = mul i64 %number, %scratch_bytes
  %scratch = add i64 %all_scratch, %skipped
  %function = getelementptr i64, ptr %state, i32 $RUN_ROW
  %run_row = load ptr, ptr %function
  br label %claim
claim:
  %claimed = atomicrmw add ptr %next, i64 %per_claim monotonic
  %beyond = add i64 %claimed, %per_claim
  %end = call i64 @llvm.umin.i64(i64 %beyond, i64 %strips)
  %is_left = icmp ult i64 %claimed, %strips
  br i1 %is_left, label %look, label %over
look:
  %strip = phi i64 [%claimed, %claim], [%following, %run]
  %stopped = load volatile i64, ptr %stop
  %is_stopped = icmp ne i64 %stopped, 0
  br i1 %is_stopped, label %over, label %run
run:
  %row = udiv i64 %strip, %per_row
  %first = urem i64 %strip, %per_row
  %row_start = sub i64 %strip, %first
  %row_end = add i64 %row_start, %per_row
  %following = call i64 @llvm.umin.i64(i64 %row_end, i64 %end)
  %last = sub i64 %following, %row_start
  %middle = urem i64 %row, %per_plane
  %outer = udiv i64 %row, %per_plane
  %shared = inttoptr i64 %scratch to ptr
  call void %run_row(ptr %state, ptr %shared, i64 %first, i64 %last, i64 %middle, i64 %outer)
  %has_more = icmp ult i64 %following, %end
  br i1 %has_more, label %look, label %claim
over:
  ret void
}

define internal i64 @field(ptr %state, i32 %position) {
  %place = getelementptr i64, ptr %state, i32 %position
  %word = load i64, ptr %place
  ret i64 %word
}

define internal i1 @change(ptr %seat, i32 %from, i32 %to) {
  %outcome = cmpxchg ptr %seat, i32 %from, i32 %to acq_rel acquire
  %is_changed = extractvalue { i32, i1 } %outcome, 1
  ret i1 %is_changed
}

; Python's locks work on every system, and without the GIL. These are held when nothing is signalled.
define internal void @ensure_lock(ptr %place) {
  %old = load ptr, ptr %place
  %is_missing = icmp eq ptr %old, null
  br i1 %is_missing, label %make, label %end
make:
  %new = call ptr @PyThread_allocate_lock()
  store ptr %new, ptr %place
  call i1 @acquire(ptr %place, i64 0)
  br label %end
end:
  ret void
}

define internal i1 @acquire(ptr %place, i64 %microseconds) {
  %lock = load ptr, ptr %place
  %status = call i32 @PyThread_acquire_lock_timed(ptr %lock, i64 %microseconds, i32 0)
  %is_acquired = icmp eq i32 %status, 1
  ret i1 %is_acquired
}

define internal void @release(ptr %place) {
  %lock = load ptr, ptr %place
  call void @PyThread_release_lock(ptr %lock)
  ret void
}
