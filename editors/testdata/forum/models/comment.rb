class Comment
  # Hides the comment of a member who is_banned?.
  def expel
    @member = Member.new
    @member.can_invite?
  end
end
