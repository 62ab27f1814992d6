test: test_leap
	./test_leap

test_leap: test_leap.o leap.o

.PHONY: test
