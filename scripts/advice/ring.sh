# What the checks of the descriptor ring share, for the port in use.
import advice/loss advice/nic

# larger_ring VARIABLE: twice the size, or the most that the driver takes unrounded. Fails if that is no larger.
larger_ring() {
  local _size=$((${PORT[ring]-0} * 2)) _step
  ((_size <= ${PORT[ring_max]-0})) || _size=${PORT[ring_max]-0}
  fact _step DRIVER "${PORT[driver]-}" ring_step
  case $_step in
    power-of-two) while ((_size & (_size - 1))); do _size=$((_size & (_size - 1))); done ;;
    [1-9]*) _size=$((_size / _step * _step)) ;;
  esac
  printf -v "$1" %s "$_size"
  ((_size > ${PORT[ring]-0}))
}
