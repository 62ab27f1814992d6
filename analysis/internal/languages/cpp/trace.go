package cpp

var tracer = driver.Trace
