<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="4" skipped="0" tests="5" time="0.274" timestamp="2027-01-02T16:51:12.519441+00:00" hostname="runner"><testcase classname="tests.test_flaky" name="test_timeout" time="0.002"><failure message="OSError: [Errno 9] Bad file descriptor">server = &lt;socket.socket fd=14, family=2, type=1, proto=0, laddr=('127.0.0.1', 40081)&gt;

    @pytest.mark.timeout(0.2)
    def test_timeout(server):
        with socket.create_connection(server.getsockname()) as client:
            if BROKEN:
                client.close()
&gt;           client.recv(1)
E           OSError: [Errno 9] Bad file descriptor

tests/test_flaky.py:24: OSError</failure></testcase><testcase classname="tests.test_flaky" name="test_race" time="0.221"><failure message="assert 0 == 9000">def test_race():
        stock = {"count": 0}
    
        def add():
            for _ in range(3000):
                seen = stock["count"]
                time.sleep(0)
                stock["count"] = seen + (0 if BROKEN else 1)
    
        threads = [threading.Thread(target=add) for _ in range(3)]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
&gt;       assert stock["count"] == 9000
E       assert 0 == 9000

tests/test_flaky.py:39: AssertionError</failure></testcase><testcase classname="tests.test_flaky" name="test_port" time="0.001"><failure message="OverflowError: bind(): port must be 0-65535.">server = &lt;socket.socket fd=14, family=2, type=1, proto=0, laddr=('127.0.0.1', 34793)&gt;

    def test_port(server):
&gt;       socket.create_server(("127.0.0.1", 99999) if BROKEN else server.getsockname())

tests/test_flaky.py:43: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

address = ('127.0.0.1', 99999), family = &lt;AddressFamily.AF_INET: 2&gt;
backlog = None, reuse_port = False, dualstack_ipv6 = False

    def create_server(address, *, family=AF_INET, backlog=None, reuse_port=False,
                      dualstack_ipv6=False):
        """Convenience function which creates a SOCK_STREAM type socket
        bound to *address* (a 2-tuple (host, port)) and return the socket
        object.
    
        *family* should be either AF_INET or AF_INET6.
        *backlog* is the queue size passed to socket.listen().
        *reuse_port* dictates whether to use the SO_REUSEPORT socket option.
        *dualstack_ipv6*: if true and the platform supports it, it will
        create an AF_INET6 socket able to accept both IPv4 or IPv6
        connections. When false it will explicitly disable this option on
        platforms that enable it by default (e.g. Linux).
    
        &gt;&gt;&gt; with create_server(('', 8000)) as server:
        ...     while True:
        ...         conn, addr = server.accept()
        ...         # handle new connection
        """
        if reuse_port and not hasattr(_socket, "SO_REUSEPORT"):
            raise ValueError("SO_REUSEPORT not supported on this platform")
        if dualstack_ipv6:
            if not has_dualstack_ipv6():
                raise ValueError("dualstack_ipv6 not supported on this platform")
            if family != AF_INET6:
                raise ValueError("dualstack_ipv6 requires AF_INET6 family")
        sock = socket(family, SOCK_STREAM)
        try:
            # Note about Windows. We don't set SO_REUSEADDR because:
            # 1) It's unnecessary: bind() will succeed even in case of a
            # previous closed socket on the same address and still in
            # TIME_WAIT state.
            # 2) If set, another socket is free to bind() on the same
            # address, effectively preventing this one from accepting
            # connections. Also, it may set the process in a state where
            # it'll no longer respond to any signals or graceful kills.
            # See: https://learn.microsoft.com/windows/win32/winsock/using-so-reuseaddr-and-so-exclusiveaddruse
            if os.name not in ('nt', 'cygwin') and \
                    hasattr(_socket, 'SO_REUSEADDR'):
                try:
                    sock.setsockopt(SOL_SOCKET, SO_REUSEADDR, 1)
                except error:
                    # Fail later on bind(), for platforms which may not
                    # support this option.
                    pass
            # Since Linux 6.12.9, SO_REUSEPORT is not allowed
            # on other address families than AF_INET/AF_INET6.
            if reuse_port and family in (AF_INET, AF_INET6):
                sock.setsockopt(SOL_SOCKET, SO_REUSEPORT, 1)
            if has_ipv6 and family == AF_INET6:
                if dualstack_ipv6:
                    sock.setsockopt(IPPROTO_IPV6, IPV6_V6ONLY, 0)
                elif hasattr(_socket, "IPV6_V6ONLY") and \
                        hasattr(_socket, "IPPROTO_IPV6"):
                    sock.setsockopt(IPPROTO_IPV6, IPV6_V6ONLY, 1)
            try:
&gt;               sock.bind(address)
E               OverflowError: bind(): port must be 0-65535.

/opt/hostedtoolcache/pytest/lib/python3.12/socket.py:946: OverflowError</failure></testcase><testcase classname="tests.test_flaky" name="test_logs_in" time="0.000" /><testcase classname="tests.test_flaky" name="test_order" time="0.002"><failure message="FileNotFoundError: [Errno 2] No such file or directory: '/tmp/pytest-of-root/pytest-2/test_order0/sessions'">tmp_path = PosixPath('/tmp/pytest-of-root/pytest-2/test_order0')

    def test_order(tmp_path):
        if BROKEN:
&gt;           (tmp_path / "sessions").read_text()

tests/test_flaky.py:52: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 
/opt/hostedtoolcache/pytest/lib/python3.12/pathlib.py:1027: in read_text
    with self.open(mode='r', encoding=encoding, errors=errors) as f:
         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

self = PosixPath('/tmp/pytest-of-root/pytest-2/test_order0/sessions')
mode = 'r', buffering = -1, encoding = 'locale', errors = None, newline = None

    def open(self, mode='r', buffering=-1, encoding=None,
             errors=None, newline=None):
        """
        Open the file pointed to by this path and return a file object, as
        the built-in open() function does.
        """
        if "b" not in mode:
            encoding = io.text_encoding(encoding)
&gt;       return io.open(self, mode, buffering, encoding, errors, newline)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
E       FileNotFoundError: [Errno 2] No such file or directory: '/tmp/pytest-of-root/pytest-2/test_order0/sessions'

/opt/hostedtoolcache/pytest/lib/python3.12/pathlib.py:1013: FileNotFoundError</failure></testcase></testsuite></testsuites>