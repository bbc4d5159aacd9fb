summary: Ends of an invocation other than a return.

families:
  ends_invocation: {family: final, effects: [reads, volatile]}

ops:
  Kill: {family: ends_invocation, summary: Discards the fragment and ends its invocation.}
  TerminateInvocation: {family: ends_invocation, summary: Discards the fragment and ends its invocation.}
  KHR.IgnoreIntersection: {family: ends_invocation, summary: Rejects the hit and ends the any-hit shader.}
  KHR.TerminateRay: {family: ends_invocation, summary: Accepts the hit and ends the ray's traversal.}
  KHR.Abort:
    summary: Stops the shader with a message.
    operands: {message: Object}
    attributes: {message_type: AType}
    requires:
      logically_matches(message_type, message):
        the message's type '{message}' may differ from '{message_type}' only in layout and decorations
    layout: [message_type, message]
    traits: [terminator]
    effects: [reads, volatile]
