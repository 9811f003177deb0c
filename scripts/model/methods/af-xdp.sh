# Each AF_XDP worker has a UMEM of 4,096 frames of 4 KiB, which no setting changes (MEM_BYTES in source-af-xdp.c).
UMEM_FRAMES=4096
UMEM_FRAME_BYTES=4096

af_xdp_count_ring() {
  local bytes=$((UMEM_FRAMES * UMEM_FRAME_BYTES))
  RING=([count]=${CAPTURE[threads]-${LAYOUT_CAPTURE[threads]-1}} [mapped]=$bytes [allocated]=$bytes)
  RING[details]="frame_bytes=$UMEM_FRAME_BYTES frames=$UMEM_FRAMES"
}

af_xdp_claim_ring() { reserve_for_rings "${SIZING["$1/workers"]}" $((UMEM_FRAMES * UMEM_FRAME_BYTES)); }
