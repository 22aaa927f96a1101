"""What every cog uses: replies, cards, the router and the gate."""
