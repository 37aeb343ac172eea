# problemtools expects PyPy, Java 21 and gccgo. These are the toolchains that the tests have.
python3:
  compile: '/usr/bin/python3 -m py_compile {files}'
  run: '/usr/bin/python3 -S "{mainfile}"'
java:
  compile: 'javac -encoding UTF-8 -d {path} {files}'
  run: 'java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx{memlim}m -cp {path} {mainclass}'
go:
  compile: 'go build -o {binary} {files}'
javascript:
  compile: 'node --check {files}'
  run: 'node "{mainfile}"'
