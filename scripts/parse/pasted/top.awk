# top, htop and free, and FreeBSD's top. A row of tasks is known by its columns, as its heading is often cut off.
/^ *top - +[0-9:]+ up |^ *(Tasks|Threads): +[0-9]+ total|^ *%?Cpu(\(s\)|[0-9]+) *:.*(us|id)|^ *last pid: +[0-9]+;|^CPU: .*% idle/ ||
/^ *([KMGT]iB )?(Mem|Swap) ?: +[0-9][0-9.,]*([KMGTkB]i?)?[ +]+(total|[0-9])/ || /^ +total +used +free / ||
/^ *PID +USER.*CPU/ || /^ *[0-9]+ .* [RSDITZ] +[0-9]+[.,]?[0-9]* +[0-9]+[.,][0-9]+ +[0-9]+[:h.,][0-9]/ ||
/^ *[0-9]+ .* [0-9]+[:.][0-9]+H? +[0-9]+[.][0-9][0-9]% / { claim("top"); next }
