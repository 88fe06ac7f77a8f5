/** Text that starts like an error but is longer than this is more likely a log or a document. */
const MAX_ERROR_LENGTH = 300;
const MAX_XML_SEARCHED = 200_000;

const ERROR_TEXT =
  /^(?:(?:fatal |internal |unexpected )?(?:error|exception)(?::|\s\d{3}\b|\.?$)|[45]\d\d:? [a-z]+ ?(?:found|error|request|gateway|unavailable)|(?:40[13] )?(?:unauthori[sz]ed|forbidden)\b|internal server error|bad (?:request|gateway|credentials)|service (?:temporarily )?unavailable|(?:\w+ )?not found\.?$|(?:access|permission) denied|(?:invalid|missing|expired) (?:api[ _-]?key|(?:access )?token|credentials)|(?:authentication|login) (?:required|failed)|please (?:log|sign) ?in|(?:api )?rate limit exceeded|too many requests|something went wrong|an? (?:\w+ )?error (?:has )?occurred|notok$)/i;
const STACK_TRACE = /^(?:Traceback \(most recent call last\)|[\w.]{0,100}(?:Error|Exception)\b.{0,300}\r?\n\s+at )/;
const XML_FAULT = /^\s*(?:<\?xml[^>]{0,200}>\s*)?<(?:\w+:)?(?:errors?|errorresponse|exception)[\s>]|<\w+:Fault[\s>]/i;

/** Whether plain text is an error message. */
export function isErrorText(text: string): boolean {
  const start = text.trim();
  return (start.length <= MAX_ERROR_LENGTH && ERROR_TEXT.test(start)) || STACK_TRACE.test(start);
}

/** Whether text is an XML error document or a SOAP fault. */
export function isErrorXml(text: string): boolean {
  return XML_FAULT.test(text.slice(0, MAX_XML_SEARCHED));
}
